package dev.deskhand.agent.role;

import dev.deskhand.agent.policy.ToolPolicy;
import dev.deskhand.core.document.DocumentException;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.document.EnvPlaceholders;
import dev.deskhand.core.text.Spelling;
import dev.deskhand.core.text.Texts;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import tools.jackson.databind.node.ObjectNode;

/** Reads a root role's folder, with its children. */
record RoleReader(RoleReadContext context, ModelAliases aliases) {
    static final String FILE = "role.yaml";

    private static final int MAX_DEPTH = 3;
    private static final List<String> INHERITED =
            List.of("model", "color", "variant", "temperature", "top_p", "permission", "tools", "memory");
    /** One that is nearly one of these is a slip that could drop a limit. */
    private static final List<String> GUARDED = List.of(
            "tools", "permission", "prompt_file", "subagents", "hooks", "copilot", "notifications", "extensions");

    private static final List<String> OTHERS_KNOWN = List.of(
            "name",
            "description",
            "version",
            "color",
            "prompt",
            "model",
            "variant",
            "temperature",
            "top_p",
            "mode",
            "functions",
            "disable_functions",
            "auto_activate",
            "locked",
            "skills",
            "opencode_skills",
            "references",
            "collaboration");

    /** Keys of rolebox that Deskhand does not follow, and what takes their place. */
    private static final Map<String, String> UNFOLLOWED = Map.of(
            "dispatch", "rolebox has withdrawn its dispatch tools; limit a graph with graph.max_workers and its budget",
            "graph", "it chose an earlier graph engine of rolebox; use collaboration, or graph_declare",
            "memory", "Deskhand keeps no memories; put what must last into references");

    Role root(Path folder) throws DocumentException {
        String id = RoleFolders.nameOf(folder);
        if (id.contains(Role.SEPARATOR)) {
            throw new DocumentException(
                    folder, 0, "a role's folder cannot have \"--\" in its name", "rename the folder");
        }
        return role(id, folder, context.files.yaml(folder.resolve(FILE)), _ -> DocumentNode.missing(folder), 0);
    }

    private Role role(String id, Path folder, DocumentNode written, Function<String, DocumentNode> parent, int depth)
            throws DocumentException {
        context.requests.blocks(id, written);
        ObjectNode own = written.copyOfMap().without("subagents");
        DocumentNode source = context.filled(written.holding(own));
        context.requests.modules(folder, EnvPlaceholders.fill(written.holding(own), context.folders.environment()));
        Function<String, DocumentNode> inherited = key -> source.at(key).absent() ? parent.apply(key) : source.at(key);
        ObjectNode whole = source.copyOfMap();
        INHERITED.stream()
                .filter(key -> !inherited.apply(key).absent())
                .forEach(key -> whole.set(key, inherited.apply(key).json()));
        review(source, depth);
        List<Role> children = children(id, folder, written, inherited, depth);
        var assets = new RoleAssetLoader(context, folder, source);
        return new Role(
                id,
                name(source),
                source.at("description").text(context::report).orElse("").strip(),
                folder,
                prompt(folder, source),
                inherited.apply("model").text(context::report).map(this::model),
                inherited.apply("variant").text(context::report),
                children,
                Collaboration.read(source.at("collaboration"), children, context::report),
                assets.functions(),
                assets.skills(),
                assets.references(),
                new ToolPolicy(id, inherited.apply("tools"), inherited.apply("permission"), context::report),
                context.trusted,
                source.holding(whole));
    }

    private Role.Model model(String written) {
        return Role.Model.parse(aliases.resolve(written));
    }

    private static String name(DocumentNode role) throws DocumentException {
        return role.at("name")
                .text()
                .orElseThrow(() -> role.at("name").unusable("the role has no name", "add \"name: ...\""))
                .strip();
    }

    private String prompt(Path folder, DocumentNode role) throws DocumentException {
        DocumentNode path = role.at("prompt_file");
        if (path.absent()) {
            return role.at("prompt")
                    .text()
                    .orElseThrow(
                            () -> role.at("prompt").unusable("the role has no prompt", "add prompt or prompt_file"));
        }
        // Even without trust, so that the request names the real file. No message shows the filled path.
        Path file = RoleReadContext.resolve(
                folder, context.trusted ? path : EnvPlaceholders.fill(path, context.folders.environment()));
        if (!context.files.isFile(file)) {
            String shown = Texts.quote(path.text().orElse(""));
            throw path.unusable("there is no prompt file " + shown, "give a path from the role's folder");
        }
        return context.admits(file) ? context.filled(file, context.files.text(file)) : "";
    }

    /** Folders first, so that an inline entry with the same id replaces them. */
    private List<Role> children(
            String id, Path folder, DocumentNode written, Function<String, DocumentNode> inherited, int depth) {
        var children = new LinkedHashMap<String, Role>();
        Consumer<Role> add = role -> children.put(role.id(), role);
        boolean ownsFolder = written.path().isEmpty();
        for (Path child : ownsFolder ? context.files.list(folder.resolve("subagents")) : List.<Path>of()) {
            context.attempt(() -> {
                if (context.files.isFile(child.resolve(FILE)) && context.admits(child.resolve(FILE))) {
                    add.accept(child(id, child, context.files.yaml(child.resolve(FILE)), inherited, depth + 1));
                }
            });
        }
        for (DocumentNode entry : written.at("subagents").items(context::report)) {
            boolean onlyListsFolder = Set.of("name", "description")
                            .containsAll(entry.entries().keySet())
                    && children.values().stream()
                            .anyMatch(child -> child.name()
                                    .equalsIgnoreCase(entry.at("name").text().orElse("")));
            if (!onlyListsFolder) {
                context.attempt(() -> add.accept(child(id, folder, entry, inherited, depth + 1)));
            }
        }
        return List.copyOf(children.values());
    }

    private Role child(
            String parent, Path folder, DocumentNode written, Function<String, DocumentNode> inherited, int depth)
            throws DocumentException {
        String name = name(written);
        if (name.contains(Role.SEPARATOR)) {
            throw written.at("name").unusable("a child's name cannot have \"--\" in it", "rename it");
        } else if (depth > MAX_DEPTH) {
            throw written.unusable("children nest at most " + MAX_DEPTH + " deep", "move this one up");
        }
        String id = parent + Role.SEPARATOR + name.toLowerCase(Locale.ROOT).replaceAll("(?U)\\s+", "-");
        return role(id, folder, written, inherited, depth);
    }

    private void review(DocumentNode role, int depth) {
        role.entries().forEach((key, value) -> {
            if (depth > 0 && (key.equals("hooks") || key.equals("copilot"))) {
                context.report(value.limited(key + " has no effect in a child", "move it to the root role"));
            } else if (key.equals("recovery")) {
                context.report(value.limited("recovery has no effect here", "move it under hooks"));
            } else if (UNFOLLOWED.containsKey(key)) {
                context.report(value.limited(key + " has no effect", UNFOLLOWED.get(key)));
            } else if (!GUARDED.contains(key) && !OTHERS_KNOWN.contains(key)) {
                String cause = Texts.quote(key) + " is not a known key and has no effect";
                context.report(Spelling.nearest(key, GUARDED)
                        .filter(near -> Spelling.isSlip(key, near))
                        .map(near -> value.broken(cause, "write " + near))
                        .orElseGet(() ->
                                value.limited(cause, Spelling.advice(key, OTHERS_KNOWN, "write ", "take it out"))));
            }
        });
        DocumentNode mode = role.at("mode");
        if (!mode.absent()
                && !List.of("primary", "subagent", "all").contains(mode.text().orElse(""))) {
            context.report(mode.broken("mode is not known", "write primary, subagent or all"));
        }
        var _ = role.at("locked").flag(false, context::report);
    }
}
