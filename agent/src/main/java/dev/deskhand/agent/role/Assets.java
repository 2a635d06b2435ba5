package dev.deskhand.agent.role;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.deskhand.agent.yaml.Block;
import dev.deskhand.agent.yaml.Markdown;
import dev.deskhand.agent.yaml.Unusable;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Finding;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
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
final class Assets {
    private static final List<String> DEFAULT_FUNCTIONS = List.of("plan", "execute", "loop");
    private static final int MAX_REFERENCES = 2000;

    private final Reading reading;
    private final Path folder;
    private final Block role;

    Assets(Reading reading, Path folder, Block role) {
        this.reading = reading;
        this.folder = folder;
        this.role = role;
    }

    List<RoleFunction> functions() {
        var wanted = new LinkedHashMap<String, Block>();
        DEFAULT_FUNCTIONS.forEach(name -> wanted.put(name, role));
        wanted.putAll(names("functions"));
        wanted.keySet().removeAll(names("disable_functions").keySet());
        var functions = new ArrayList<RoleFunction>();
        wanted.forEach((name, where) -> {
            try {
                Optional<Markdown> page = function(name, where);
                page.ifPresent(found ->
                        functions.add(new RoleFunction(name, description(found), found.front(), found.body())));
            } catch (Unusable unusable) {
                reading.report(unusable.finding());
            }
        });
        names("auto_activate").forEach((name, where) -> {
            if (!wanted.containsKey(name)) {
                reading.report(where.broken(
                        "the role has no function " + Texts.quote(name) + " to activate", "add it to functions"));
            }
        });
        return List.copyOf(functions);
    }

    List<Skill> skills() {
        var skills = new ArrayList<Skill>();
        names("skills").forEach((name, where) -> {
            Optional<Path> file = find("skills/" + name + "/SKILL.md", "skills/" + name + ".md");
            if (file.isEmpty()) {
                reading.report(where.broken(
                        "there is no skill " + Texts.quote(name),
                        "create " + folder.resolve("skills/" + name + "/SKILL.md") + ", or remove the name"));
            } else if (admits(file.get())) {
                var references = new LinkedHashMap<Path, Reference>();
                if (file.get().endsWith("SKILL.md")) {
                    Path beside = file.get().resolveSibling("references");
                    discover(beside, beside, references, new HashSet<>());
                }
                skills.add(new Skill(
                        name,
                        description(file.get()),
                        file.get(),
                        !file.get().startsWith(folder),
                        List.copyOf(references.values())));
            }
        });
        return List.copyOf(skills);
    }

    List<Reference> references() {
        var byFile = new LinkedHashMap<Path, Reference>();
        discover(folder.resolve("references"), folder.resolve("references"), byFile, new HashSet<>());
        role.at("references").entries(reading::report).forEach((name, entry) -> {
            try {
                Path file = Reading.resolve(folder, entry.json().isObject() ? entry.at("path") : entry)
                        .normalize();
                if (!reading.sources.isFile(file)) {
                    reading.report(entry.broken(
                            "the reference " + Texts.quote(name) + " is no file: " + file,
                            "give a path from the role's folder"));
                } else if (reading.admits(file)) {
                    byFile.values().removeIf(found -> found.name().equals(name));
                    byFile.put(
                            file,
                            new Reference(
                                    name, entry.at("description").text().orElseGet(() -> description(file)), file));
                }
            } catch (Unusable unusable) {
                reading.report(unusable.finding());
            }
        });
        return List.copyOf(byFile.values());
    }

    private Optional<Markdown> function(String name, Block where) throws Unusable {
        Optional<Path> file = find("functions/" + name + ".md");
        if (file.isPresent()) {
            return admits(file.get())
                    ? Optional.of(Markdown.parse(file.get(), reading.sources.text(file.get())))
                    : Optional.empty();
        } else if (!DEFAULT_FUNCTIONS.contains(name)) {
            throw new Unusable(where.broken(
                    "there is no function " + Texts.quote(name),
                    "create " + folder.resolve("functions/" + name + ".md") + ", or remove the name"));
        }
        try (InputStream builtIn = requireNonNull(Assets.class.getResourceAsStream(name + ".md"))) {
            return Optional.of(Markdown.parse(Path.of(name + ".md"), new String(builtIn.readAllBytes(), UTF_8)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void discover(Path top, Path within, Map<Path, Reference> found, Set<Path> visited) {
        if (!reading.sources.isFolder(within) || !visited.add(Sources.real(within)) || !admits(within)) {
            return;
        }
        for (Path entry : reading.sources.list(within)) {
            if (!Sources.nameOf(entry).endsWith(".md")) {
                discover(top, entry, found, visited);
            } else if (found.size() >= MAX_REFERENCES) {
                reading.report(Block.missing(top)
                        .limited("only its first " + MAX_REFERENCES + " documents are used", "keep fewer there"));
                return;
            } else if (reading.sources.isFile(entry) && admits(entry)) {
                String path = top.relativize(entry).toString().replace('\\', '/');
                found.put(
                        entry.normalize(),
                        new Reference(path.substring(0, path.length() - ".md".length()), description(entry), entry));
            }
        }
    }

    /** The user's shared files are the user's own, wherever they are. */
    private boolean admits(Path file) {
        return !file.startsWith(folder) || reading.admits(file);
    }

    private Optional<Path> find(String... paths) {
        return Stream.concat(Stream.of(folder), reading.places.shared().stream())
                .flatMap(base -> Stream.of(paths).map(base::resolve))
                .filter(reading.sources::isFile)
                .findFirst();
    }

    private Map<String, Block> names(String key) {
        var names = new LinkedHashMap<String, Block>();
        for (Block entry : role.at(key).names(reading::report)) {
            String name = entry.text().orElseThrow().strip();
            if (name.matches("[\\p{L}\\p{N}_][\\p{L}\\p{N}_. -]{0,127}")) {
                names.put(name, entry);
            } else {
                reading.report(entry.broken(Texts.quote(name) + " is not a name", "give a name, not a path"));
            }
        }
        return names;
    }

    /** A document is of use even if its front matter is not. */
    private String description(Path file) {
        try {
            return description(Markdown.parse(file, reading.sources.text(file)));
        } catch (Unusable unusable) {
            var why = unusable.finding();
            reading.report(Finding.limited(why.subject(), why.detail(), why.cure()));
            return "";
        }
    }

    private static String description(Markdown page) {
        return page.front().at("description").text().orElse("").strip();
    }
}
