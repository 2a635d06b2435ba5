package dev.deskhand.agent.role;

import dev.deskhand.agent.policy.ToolPolicy;
import dev.deskhand.core.document.DocumentNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A role as it was loaded, with what it inherits from its parent.
 *
 * @param id the folder's name; for a child, its parent's id, {@code --}, and its name
 * @param folder where its relative paths start
 * @param model {@code provider/model}, after aliases
 * @param variant the model's variant, or reasoning effort
 * @param trusted whether its modules, commands and channels may run. If not, its blocks are there only to be checked,
 *     and placeholders stand as they were written
 * @param source all of its YAML
 */
public record Role(
        String id,
        String name,
        String description,
        Path folder,
        String prompt,
        Optional<Model> model,
        Optional<String> variant,
        List<Role> children,
        Optional<Collaboration> collaboration,
        List<RoleFunction> functions,
        List<RoleSkill> skills,
        List<RoleReference> references,
        ToolPolicy policy,
        boolean trusted,
        DocumentNode source) {

    /** Joins a parent's id and a child's name. */
    public static final String SEPARATOR = "--";

    /** A model's name, split at its first slash. The provider is empty if there is no slash. */
    public record Model(String provider, String name) {
        public static Model parse(String written) {
            int slash = written.indexOf('/');
            return new Model(written.substring(0, Math.max(0, slash)), written.substring(slash + 1));
        }

        @Override
        public String toString() {
            return provider.isEmpty() ? name : provider + "/" + name;
        }
    }

    public boolean isRoot() {
        return !id.contains(SEPARATOR);
    }

    /** Whether the first id is the second, or that of one of its descendants. */
    public static boolean isWithin(String id, String ancestor) {
        return (id + SEPARATOR).startsWith(ancestor + SEPARATOR);
    }

    public String rootId() {
        return isRoot() ? id : id.substring(0, id.indexOf(SEPARATOR));
    }

    /** {@code primary}, {@code subagent} or {@code all}. */
    public String mode() {
        return source.at("mode").text().orElse(isRoot() ? "primary" : "subagent");
    }

    public DocumentNode notifications() {
        return source.at("notifications");
    }

    public DocumentNode extensions() {
        return source.at("extensions");
    }

    /** The names of the functions that a session's first message switches on. */
    public List<String> autoActivate() {
        return source.at("auto_activate").names(_ -> {}).stream()
                .flatMap(name -> name.text().stream())
                .toList();
    }

    /** Whether those functions cannot be switched off. */
    public boolean locked() {
        return source.at("locked").flag(false, _ -> {});
    }

    public Optional<RoleFunction> function(String wanted) {
        return functions.stream().filter(one -> one.name().equals(wanted)).findFirst();
    }

    /** Its prompt, and each function's text and front matter. */
    public Stream<String> instructionTexts() {
        return Stream.concat(
                Stream.of(prompt), functions.stream().map(one -> one.front().json() + "\n" + one.body()));
    }

    /** This role, then its descendants, each before its own children. */
    public Stream<Role> tree() {
        return Stream.concat(Stream.of(this), children.stream().flatMap(Role::tree));
    }

    /** Only the id: the prompt may hold secrets. */
    @Override
    public String toString() {
        return id;
    }
}
