package dev.deskhand.agent.role;

import dev.deskhand.core.document.DocumentException;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.document.MarkdownDocument;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.storage.WorkspacePath;
import dev.deskhand.core.text.ClassResources;
import dev.deskhand.core.text.Texts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds one role's functions, skills and references. One that is missing or broken is reported and left out. */
record RoleAssetLoader(RoleReadContext context, Path folder, DocumentNode role) {
    private static final List<String> DEFAULT_FUNCTIONS = List.of("plan", "execute", "loop");
    private static final int MAX_REFERENCES = 2000;

    List<RoleFunction> functions() {
        var wanted = new LinkedHashMap<String, DocumentNode>();
        DEFAULT_FUNCTIONS.forEach(name -> wanted.put(name, role));
        wanted.putAll(names("functions"));
        wanted.keySet().removeAll(names("disable_functions").keySet());
        var functions = new ArrayList<RoleFunction>();
        wanted.forEach(
                (name, where) -> context.attempt(() -> function(name, where).ifPresent(functions::add)));
        names("auto_activate").forEach((name, where) -> {
            if (!wanted.containsKey(name)) {
                context.report(where.broken(
                        "the role has no function " + Texts.quote(name) + " to activate", "add it to functions"));
            }
        });
        return List.copyOf(functions);
    }

    List<RoleSkill> skills() {
        var skills = new ArrayList<RoleSkill>();
        Map<String, DocumentNode> wanted = names("skills");
        wanted.putAll(names("opencode_skills"));
        wanted.forEach((name, where) -> {
            String path = "skills/" + name + "/SKILL.md";
            Path file = find(path, "skills/" + name + ".md").orElse(null);
            if (file == null) {
                context.report(missing("skill", name, path, where));
            } else if (admits(file)) {
                List<RoleReference> own = file.endsWith("SKILL.md")
                        ? List.copyOf(
                                discover(file.resolveSibling("references")).values())
                        : List.of();
                skills.add(new RoleSkill(name, description(file), file, !file.startsWith(folder), own));
            }
        });
        return List.copyOf(skills);
    }

    List<RoleReference> references() {
        Map<Path, RoleReference> byFile = discover(folder.resolve("references"));
        role.at("references")
                .entries(context::report)
                .forEach((name, entry) -> context.attempt(() -> {
                    DocumentNode path = entry.json().isObject() ? entry.at("path") : entry;
                    Path file = referenced(path);
                    if (!context.files.isFile(file)) {
                        String cause = "the reference " + Texts.quote(name) + " is no file: " + file;
                        throw entry.unusable(cause, "give a path from the role's folder");
                    } else if (context.admits(file)) {
                        String description = entry.at("description").text().orElseGet(() -> description(file));
                        byFile.values().removeIf(found -> found.name().equals(name));
                        byFile.put(file, new RoleReference(name, description, file));
                    }
                }));
        return List.copyOf(byFile.values());
    }

    private Optional<RoleFunction> function(String name, DocumentNode where) throws DocumentException {
        String path = "functions/" + name + ".md";
        Path file = find(path).orElse(null);
        if (file == null && !DEFAULT_FUNCTIONS.contains(name)) {
            throw new DocumentException(missing("function", name, path, where));
        } else if (file != null && !admits(file)) {
            return Optional.empty();
        }
        MarkdownDocument page = file == null
                ? MarkdownDocument.parse(Path.of(name + ".md"), ClassResources.text(getClass(), name + ".md"))
                : MarkdownDocument.parse(file, context.files.text(file));
        return Optional.of(new RoleFunction(name, description(page), page.front(), page.body()));
    }

    private DoctorFinding missing(String kind, String name, String path, DocumentNode where) {
        String cure = "create " + folder.resolve(path) + ", or remove the name";
        return where.broken("there is no " + kind + " " + Texts.quote(name), cure);
    }

    private Map<Path, RoleReference> discover(Path top) {
        var found = new LinkedHashMap<Path, RoleReference>();
        discover(top, top, found, new HashSet<>());
        return found;
    }

    private void discover(Path top, Path within, Map<Path, RoleReference> found, Set<Path> visited) {
        if (!context.files.isFolder(within) || !visited.add(WorkspacePath.real(within)) || !admits(within)) {
            return;
        }
        for (Path entry : context.files.list(within)) {
            if (!RoleFolders.nameOf(entry).endsWith(".md")) {
                discover(top, entry, found, visited);
            } else if (found.size() >= MAX_REFERENCES) {
                context.report(DocumentNode.missing(top)
                        .limited("only its first " + MAX_REFERENCES + " documents are used", "keep fewer there"));
                return;
            } else if (context.files.isFile(entry) && admits(entry)) {
                String path = top.relativize(entry).toString().replace('\\', '/');
                String name = path.substring(0, path.length() - ".md".length());
                found.put(entry.normalize(), new RoleReference(name, description(entry), entry));
            }
        }
    }

    /** The user's shared files are the user's own, wherever they are. */
    private boolean admits(Path file) {
        return !file.startsWith(folder) || context.admits(file);
    }

    /** A child often gives the path of one of its parent's references as its parent does. */
    private Path referenced(DocumentNode path) throws DocumentException {
        for (Path start : lineage().toList()) {
            Path file = RoleReadContext.resolve(start, path).normalize();
            if (context.files.isFile(file)) {
                return file;
            }
        }
        return RoleReadContext.resolve(folder, path).normalize();
    }

    /** The role's folder, then those of the roles in whose {@code subagents} it lies. */
    private Stream<Path> lineage() {
        return Stream.iterate(folder, Objects::nonNull, child -> {
            Path siblings = child.getParent();
            return siblings != null && siblings.endsWith("subagents") ? siblings.getParent() : null;
        });
    }

    private Optional<Path> find(String... paths) {
        return Stream.concat(Stream.of(folder), context.folders.shared().stream())
                .flatMap(base -> Stream.of(paths).map(base::resolve))
                .filter(context.files::isFile)
                .findFirst();
    }

    private Map<String, DocumentNode> names(String key) {
        var names = new LinkedHashMap<String, DocumentNode>();
        for (DocumentNode entry : role.at(key).names(context::report)) {
            String name = entry.text().orElseThrow().strip();
            if (name.matches("[\\p{L}\\p{N}_][\\p{L}\\p{N}_. -]{0,127}")) {
                names.put(name, entry);
            } else {
                context.report(entry.broken(Texts.quote(name) + " is not a name", "give a name, not a path"));
            }
        }
        return names;
    }

    /** A document is of use even if its front matter is not. */
    private String description(Path file) {
        try {
            return description(MarkdownDocument.parse(file, context.files.text(file)));
        } catch (DocumentException unusable) {
            var why = unusable.finding();
            context.report(DoctorFinding.limited(why.subject(), why.detail(), why.cure()));
            return "";
        }
    }

    private static String description(MarkdownDocument page) {
        return page.front().at("description").text().orElse("").strip();
    }
}
