package dev.deskhand.lsp.tools;

import dev.deskhand.lsp.edit.EditPlan;
import dev.deskhand.lsp.server.LanguageServerProcess;
import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.source.SourcePlace;
import dev.deskhand.lsp.workspace.DocumentQuery;
import dev.deskhand.lsp.workspace.LspCall;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds where a symbol's new name already means something. Many such clashes are legal, as when one definition replaces
 * or hides another, so no diagnostic would show them.
 */
final class NameClashes {
    private static final int MAX_PROBED_FILES = 100;
    private static final int MAX_LISTED = 5;

    private final DocumentQuery query;
    private final LspCall lsp;
    private final SymbolUses uses;
    private final String newName;
    private final EditPlan plan;
    private final FileOutlines outlines;

    /** Where the new name stands already, by the place that it has after the edit. */
    private final Map<SourcePlace, SourcePlace> standing = new HashMap<>();

    /** The renamed uses in files that hold the new name already. */
    private final List<SourcePlace> exposed;

    NameClashes(DocumentQuery query, SymbolUses uses, String newName, EditPlan plan, FileOutlines outlines) {
        this.query = query;
        this.uses = uses;
        this.newName = newName;
        this.plan = plan;
        this.outlines = outlines;
        lsp = query.lsp();
        Set<SourcePlace> own = uses.references().stream()
                .flatMap(use -> SourcePlace.of(use).stream())
                .collect(Collectors.toCollection(TreeSet::new));
        var texts = new TreeMap<>(lsp.mentions().of(newName));
        texts.keySet().removeIf(file -> !query.server().isSource(file));
        // An alias of the symbol may bear the new name.
        Set<SourcePlace> aliases = !texts.isEmpty()
                ? referencesAt(query.server(), uses.seeds().stream()).collect(Collectors.toSet())
                : Set.of();
        texts.forEach((file, text) -> text.occurrences(newName).stream()
                .map(range -> new SourcePlace(file, range.getStart()))
                .filter(place -> !aliases.contains(place))
                .forEach(place -> standing.put(plan.follow(place), place)));
        Set<Path> probed = plan.changed().stream()
                .filter(texts::containsKey)
                .limit(MAX_PROBED_FILES)
                .collect(Collectors.toSet());
        // A file cannot be opened while the edit is on trial.
        probed.forEach(query::about);
        exposed = own.stream().filter(place -> probed.contains(place.file())).toList();
    }

    /** Those beside the symbol's declarations, or in the classes that it is inherited with. */
    List<String> declared() {
        Stream<SourcePlace> siblings = uses.declarations().stream()
                .flatMap(place -> outlines.children(place.file(), outlines.parent(place, uses.name()), newName).stream()
                        .filter(_ ->
                                !(uses.reach() instanceof SymbolReach.Local) || PythonOverrides.applies(place.file()))
                        .filter(_ -> outlines.declaredAt(place, uses.name()).isPresent())
                        .map(symbol ->
                                new SourcePlace(place.file(), symbol.name().getStart())));
        Stream<SourcePlace> inherited = uses.overrides().stream().flatMap(found -> found.meeting(newName).stream());
        return describe(Stream.concat(siblings, inherited), "already defines " + newName);
    }

    /** For a server that sees the edited text: other names that the symbol would take over, and uses that it would lose. */
    List<String> afterEdit(LanguageServerProcess server) {
        if (standing.isEmpty()) {
            return List.of();
        }
        Stream<SourcePlace> taken = referencesAt(server, uses.seeds().stream().map(plan::follow));
        List<String> clashes =
                describe(original(taken), "has another " + newName + ", which would come to mean this symbol");
        if (!clashes.isEmpty()) {
            return clashes;
        }
        Stream<SourcePlace> hiding = exposed.stream()
                .map(plan::follow)
                .filter(use -> query.about(server, use.file())
                        .text()
                        .wordAt(use.position())
                        .equals(newName))
                .flatMap(use -> query.about(server, use.file()).definitions(use.position()).stream());
        return describe(original(hiding), "defines another " + newName + ", which would hide this symbol");
    }

    private Stream<SourcePlace> referencesAt(LanguageServerProcess server, Stream<SourcePlace> seeds) {
        return seeds.flatMap(seed -> query.about(server, seed.file()).references(seed.position()).stream())
                .flatMap(use -> SourcePlace.of(use).stream());
    }

    private Stream<SourcePlace> original(Stream<SourcePlace> afterEdit) {
        return afterEdit.flatMap(place -> Stream.ofNullable(standing.get(place)));
    }

    private List<String> describe(Stream<SourcePlace> places, String what) {
        return places.distinct()
                .sorted()
                .limit(MAX_LISTED)
                .map(place -> lsp.name(place.file()) + " " + LspRanges.show(place.position()) + " " + what
                        + Optional.ofNullable(lsp.mentions().of(newName).get(place.file()))
                                .map(text -> " `" + SourceExcerpts.line(text, place.position()) + "`")
                                .orElse(""))
                .toList();
    }
}
