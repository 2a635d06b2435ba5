package dev.deskhand.lsp.tools;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.text.Omission;
import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.source.SourcePlace;
import dev.deskhand.lsp.source.SourceText;
import dev.deskhand.lsp.workspace.DocumentQuery;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The members that override a Python member, or that it overrides. Python's servers link only some of them, and no
 * diagnostic shows that one was left behind. Two members belong together if any class inherits or declares both.
 */
final class PythonOverrides {
    private static final Pattern BASE = Pattern.compile("(?U)\\w+(?=\\s*[,)\\[])");
    private static final int MAX_FILES = 500;

    private record PythonClass(Path file, DeclaredSymbol symbol) {}

    private final DocumentQuery query;
    private final FileOutlines outlines;
    private final String name;
    private final Map<PythonClass, List<PythonClass>> bases = new HashMap<>();
    private final Set<PythonClass> owners = new LinkedHashSet<>();

    PythonOverrides(DocumentQuery query, FileOutlines outlines, String name, Set<SourcePlace> declarations) {
        this.query = query;
        this.outlines = outlines;
        this.name = name;
        for (SourcePlace declaration : declarations) {
            outlines.around(declaration, name).stream()
                    .filter(symbol -> symbol.kind().equals("Class"))
                    .reduce((_, inner) -> inner)
                    .ifPresent(symbol -> owners.add(new PythonClass(declaration.file(), symbol)));
        }
        boolean mangled = name.startsWith("__") && !name.endsWith("__");
        int known = 0;
        while (!mangled && known < owners.size()) {
            known = owners.size();
            heirs().stream()
                    .flatMap(heir -> lineage(heir).stream())
                    .filter(type -> declares(type, name))
                    .forEach(owners::add);
        }
    }

    static boolean applies(Path file) {
        return Set.of("py", "pyi").contains(LanguageServerSpec.extensionOf(file));
    }

    /** Their declarations, those in libraries included. */
    List<SourcePlace> family() {
        return owners.stream().flatMap(type -> members(type, name)).toList();
    }

    /** The members with another name that they would override, or be overridden by, if they took it. */
    List<SourcePlace> meeting(String other) {
        return heirs().stream()
                .flatMap(heir -> lineage(heir).stream())
                .distinct()
                .flatMap(type -> members(type, other))
                .toList();
    }

    /** The owners, and the workspace's classes that descend from one. A subclass's file names its base. */
    private Set<PythonClass> heirs() {
        var found = new LinkedHashSet<PythonClass>();
        var left = new ArrayDeque<>(owners);
        var searched = new HashSet<Path>();
        while (!left.isEmpty()) {
            PythonClass type = left.remove();
            if (!found.add(type) || query.lsp().mentions().authored().isForeign(type.file())) {
                continue;
            }
            for (Path file : query.lsp().mentions().of(type.symbol().title()).keySet()) {
                if (!applies(file) || !mayDeclareHeir(file, type)) {
                    continue;
                } else if (searched.add(file) && searched.size() > MAX_FILES) {
                    query.lsp()
                            .omit(Omission.unread(
                                    "overrides in more than " + MAX_FILES + " files", "use a text search"));
                    return found;
                }
                classesIn(file).filter(other -> basesOf(other).contains(type)).forEach(left::add);
            }
        }
        return found;
    }

    private boolean mayDeclareHeir(Path file, PythonClass base) {
        String title = Pattern.quote(base.symbol().title());
        String text = requireNonNull(
                        query.lsp().mentions().of(base.symbol().title()).get(file))
                .content();
        return Pattern.compile("\\bclass\\s[^:]*\\b" + title + "\\b|\\b" + title + "\\s+as\\s")
                .matcher(text)
                .find();
    }

    private Set<PythonClass> lineage(PythonClass type) {
        var found = new LinkedHashSet<PythonClass>();
        var left = new ArrayDeque<>(List.of(type));
        while (!left.isEmpty()) {
            PythonClass next = left.remove();
            if (found.add(next)) {
                left.addAll(basesOf(next));
            }
        }
        return found;
    }

    private List<PythonClass> basesOf(PythonClass type) {
        return bases.computeIfAbsent(type, _ -> {
            DocumentQuery there = query.about(type.file());
            SourceText text = there.text();
            int from = text.offset(type.symbol().name().getEnd());
            String header = withoutArguments(text.content(), from);
            return BASE.matcher(header)
                    .results()
                    .flatMap(base -> there.definitions(text.position(from + base.start())).stream())
                    .flatMap(target -> classesIn(target.file())
                            .filter(found -> LspRanges.meet(found.symbol().name(), target.spanning(""))))
                    .toList();
        });
    }

    /** A class's header up to its colon, with comments, keyword values and what is in inner brackets blanked out. */
    private static String withoutArguments(String text, int from) {
        var header = new StringBuilder();
        int depth = 0;
        boolean keyword = false;
        boolean comment = false;
        for (int at = from; at < text.length() && (depth > 0 || text.charAt(at) != ':'); at++) {
            char c = text.charAt(at);
            comment = c == '#' || (comment && c != '\n');
            keyword = (c == '=' && !comment) || (keyword && (depth > 1 || c != ','));
            header.append(depth == 1 && !keyword && !comment ? c : ' ');
            depth += comment ? 0 : "([".indexOf(c) >= 0 ? 1 : ")]".indexOf(c) >= 0 ? -1 : 0;
        }
        return header.toString();
    }

    private Stream<PythonClass> classesIn(Path file) {
        return outlines.of(file).stream()
                .filter(symbol -> symbol.kind().equals("Class"))
                .map(symbol -> new PythonClass(file, symbol));
    }

    private boolean declares(PythonClass type, String member) {
        return members(type, member).findAny().isPresent();
    }

    private Stream<SourcePlace> members(PythonClass type, String member) {
        return outlines.children(type.file(), Optional.of(type.symbol()), member).stream()
                .map(symbol -> new SourcePlace(type.file(), symbol.name().getStart()));
    }
}
