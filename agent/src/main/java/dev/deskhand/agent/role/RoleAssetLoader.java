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
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds one role's functions, skills and references. One that is missing or broken is reported and left out. */
final class RoleAssetLoader {
    private static final List<String> DEFAULT_FUNCTIONS = List.of("plan", "execute", "loop");
    private static final int MAX_REFERENCES = 2000;

    private final RoleReadContext context;
    private final Path folder;
    private final DocumentNode role;

    RoleAssetLoader(RoleReadContext context, Path folder, DocumentNode role) {
        this.context = context;
        this.folder = folder;
        this.role = role;
    }

    List<RoleFunction> functions() {
        var wanted = new LinkedHashMap<String, DocumentNode>();
        DEFAULT_FUNCTIONS.forEach(name -> wanted.put(name, role));
        wanted.putAll(names("functions"));
        wanted.keySet().removeAll(names("disable_functions").keySet());
        var functions = new ArrayList<RoleFunction>();
        wanted.forEach((name, where) -> {
            try {
                Optional<MarkdownDocument> page = function(name, where);
                page.ifPresent(found ->
                        functions.add(new RoleFunction(name, description(found), found.front(), found.body())));
            } catch (DocumentException unusable) {
                context.report(unusable.finding());
            }
        });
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
        names("skills").forEach((name, where) -> {
            Optional<Path> file = find("skills/" + name + "/SKILL.md", "skills/" + name + ".md");
            if (file.isEmpty()) {
                context.report(where.broken(
                        "there is no skill " + Texts.quote(name),
                        "create " + folder.resolve("skills/" + name + "/SKILL.md") + ", or remove the name"));
            } else if (admits(file.get())) {
                var references = new LinkedHashMap<Path, RoleReference>();
                if (file.get().endsWith("SKILL.md")) {
                    Path beside = file.get().resolveSibling("references");
                    discover(beside, beside, references, new HashSet<>());
                }
                skills.add(new RoleSkill(
                        name,
                        description(file.get()),
                        file.get(),
                        !file.get().startsWith(folder),
                        List.copyOf(references.values())));
            }
        });
        return List.copyOf(skills);
    }

    List<RoleReference> references() {
        var byFile = new LinkedHashMap<Path, RoleReference>();
        discover(folder.resolve("references"), folder.resolve("references"), byFile, new HashSet<>());
        role.at("references").entries(context::report).forEach((name, entry) -> {
            try {
                Path file = RoleReadContext.resolve(folder, entry.json().isObject() ? entry.at("path") : entry)
                        .normalize();
                if (!context.files.isFile(file)) {
                    context.report(entry.broken(
                            "the reference " + Texts.quote(name) + " is no file: " + file,
                            "give a path from the role's folder"));
                } else if (context.admits(file)) {
                    byFile.values().removeIf(found -> found.name().equals(name));
                    byFile.put(
                            file,
                            new RoleReference(
                                    name, entry.at("description").text().orElseGet(() -> description(file)), file));
                }
            } catch (DocumentException unusable) {
                context.report(unusable.finding());
            }
        });
        return List.copyOf(byFile.values());
    }

    private Optional<MarkdownDocument> function(String name, DocumentNode where) throws DocumentException {
        Optional<Path> file = find("functions/" + name + ".md");
        if (file.isPresent()) {
            return admits(file.get())
                    ? Optional.of(MarkdownDocument.parse(file.get(), context.files.text(file.get())))
                    : Optional.empty();
        } else if (!DEFAULT_FUNCTIONS.contains(name)) {
            throw new DocumentException(where.broken(
                    "there is no function " + Texts.quote(name),
                    "create " + folder.resolve("functions/" + name + ".md") + ", or remove the name"));
        }
        return Optional.of(MarkdownDocument.parse(
                Path.of(name + ".md"), ClassResources.text(RoleAssetLoader.class, name + ".md")));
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
                found.put(
                        entry.normalize(),
                        new RoleReference(
                                path.substring(0, path.length() - ".md".length()), description(entry), entry));
            }
        }
    }

    /** The user's shared files are the user's own, wherever they are. */
    private boolean admits(Path file) {
        return !file.startsWith(folder) || context.admits(file);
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
