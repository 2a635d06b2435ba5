package dev.deskhand.lsp.tools;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.lsp.edit.EditPlan;
import dev.deskhand.lsp.server.LspFeature;
import dev.deskhand.lsp.source.FileUri;
import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.source.SourceFile;
import dev.deskhand.lsp.source.SourcePlace;
import dev.deskhand.lsp.source.SourceText;
import dev.deskhand.lsp.workspace.DocumentQuery;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.RenameFile;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/**
 * Puts together one rename from what the server proposes at each of a symbol's seeds, and from the uses that it skips.
 * The proposals also serve as the search for uses, which in a large project takes longer than they do.
 */
final class RenameEdit {
    private final DocumentQuery query;
    private final String newName;
    private final Map<Path, Map<Range, TextEdit>> edits = new TreeMap<>();
    private final Set<SourcePlace> asked = new HashSet<>();
    private final SymbolUses uses;
    private @Nullable WorkspaceEdit first;
    private boolean tooLarge;

    RenameEdit(DocumentQuery query, Position at, String newName, FileOutlines outlines) {
        this.query = query;
        this.newName = newName;
        uses = new SymbolUseSearch(query, at, outlines, this::propose).run(true);
    }

    SymbolUses uses() {
        return uses;
    }

    /** Empty if the server has nothing to rename there. {@code taken} picks the unresolved mentions that go with it. */
    Optional<WorkspaceEdit> whole(Predicate<SourcePlace> taken, FileOutlines outlines) {
        if (!tooLarge && (first == null || movesFiles(first))) {
            return Optional.ofNullable(first).map(this::withImports);
        }
        if (tooLarge || query.server().renamesLessThanItFinds()) {
            uses.references().stream()
                    .flatMap(use -> SourcePlace.of(use).stream())
                    .filter(place -> query.lsp().mentions().authored().contains(place.file()))
                    .forEach(this::replace);
        }
        // Where the old name lives on, a stray may be a use of that: of a variable in its file, of a key anywhere.
        var variableIn = new HashSet<Path>();
        var keyIn = new HashSet<Path>();
        edits.forEach((file, inFile) -> inFile.values().stream()
                .map(TextEdit::getNewText)
                .filter(text -> !newName.equals(text) && new SourceText(text).mentions(uses.name()))
                .forEach(text -> (text.equals(newName + ": " + uses.name()) ? variableIn : keyIn).add(file)));
        for (SourcePlace stray : uses.strays()) {
            if (!keyIn.isEmpty() || variableIn.contains(stray.file())) {
                uses.remaining().add(MentionKind.OTHER_SYMBOL, stray);
            } else {
                replace(stray);
            }
        }
        uses.remaining().of(MentionKind.UNRESOLVED).stream().filter(taken).forEach(this::replace);
        new BuiltDeclarations(query.lsp(), outlines, uses.name())
                .mirror(places().flatMap(use -> SourcePlace.of(use).stream()).toList(), uses.remaining())
                .forEach(this::replace);
        var changes = new LinkedHashMap<String, List<TextEdit>>();
        edits.forEach((file, inFile) -> changes.put(FileUri.of(file), List.copyOf(inFile.values())));
        return Optional.of(new WorkspaceEdit(changes));
    }

    /** For a module, rust-analyzer proposes only the moves, and gives the text when it is told of one. */
    private WorkspaceEdit withImports(WorkspaceEdit moves) {
        var steps = new ArrayList<>(moves.getDocumentChanges());
        if (steps.stream().allMatch(Either::isRight) && steps.getFirst().getRight() instanceof RenameFile moved) {
            MoveAnswers.mendedByServer(query, moved.getOldUri(), moved.getNewUri())
                    .forEach(file -> steps.addFirst(MoveAnswers.textStep(file.getKey(), file.getValue())));
        }
        moves.setDocumentChanges(steps);
        return moves;
    }

    /** Takes in the proposal at one seed, and returns the uses that are known so far. */
    private List<Location> propose(SourcePlace seed, String name, Set<SourcePlace> declarations) {
        Optional<WorkspaceEdit> proposal = askOrAtInterface(seed);
        if (first == null) {
            Optional<SourcePlace> declaration = declarations.stream()
                    .filter(place -> query.lsp().mentions().authored().contains(place.file()))
                    .findFirst();
            // At an import, some servers give only that file an alias.
            if (proposal.isPresent()
                    && declaration.isPresent()
                    && textEdits(proposal.get()).noneMatch(edit -> touches(edit, declaration.get()))) {
                Optional<WorkspaceEdit> given = proposal;
                proposal = ask(declaration.get()).or(() -> given);
            }
            first = proposal.orElse(null);
        }
        proposal.ifPresent(this::merge);
        followAliases(name);
        boolean partial = tooLarge || query.server().renamesLessThanItFinds();
        return Stream.concat(
                        places(),
                        partial ? query.about(seed.file()).references(seed.position()).stream() : Stream.empty())
                .toList();
    }

    private Stream<Location> places() {
        return edits.entrySet().stream().flatMap(file -> {
            String uri = FileUri.of(file.getKey());
            return file.getValue().keySet().stream().map(range -> new Location(uri, range));
        });
    }

    /** Where a module exports the symbol again, TypeScript keeps the old name for its importers. */
    private void followAliases(String name) {
        String alias = newName + " as " + name;
        List<SourcePlace> exports;
        do {
            exports = edits.entrySet().stream()
                    .flatMap(file -> file.getValue().values().stream()
                            .filter(edit -> alias.equals(edit.getNewText()))
                            .map(edit -> new SourcePlace(
                                    file.getKey(), edit.getRange().getStart())))
                    .filter(place -> !asked.contains(place))
                    .toList();
            exports.forEach(place -> ask(place).ifPresent(this::merge));
        } while (!exports.isEmpty());
    }

    /** Go's server renames a method that an interface needs only from that interface. */
    private Optional<WorkspaceEdit> askOrAtInterface(SourcePlace place) {
        try {
            return ask(place);
        } catch (Failure refusal) {
            if (refusal.code() != Code.SERVER_REFUSED) {
                throw refusal;
            }
            return Optional.of(query.about(place.file()).implementations(place.position()).stream()
                    .filter(related -> query.lsp().mentions().authored().contains(related.file()))
                    .flatMap(
                            related -> Failure.tolerating(Set.of(Code.SERVER_REFUSED), () -> ask(related))
                                    .flatMap(Function.identity())
                                    .stream())
                    .filter(edit -> textEdits(edit).anyMatch(text -> touches(text, place)))
                    .findFirst()
                    .orElseThrow(() -> refusal));
        }
    }

    private Optional<WorkspaceEdit> ask(SourcePlace place) {
        asked.add(place);
        DocumentQuery there = query.about(place.file());
        var params = new RenameParams(there.id(), place.position(), newName);
        try {
            return there.askIndexed(LspFeature.RENAME, server -> server.rename(params));
        } catch (Failure refusal) {
            if (!query.server().refusedForSize(refusal)) {
                throw refusal;
            }
            tooLarge = true;
            return Optional.empty();
        }
    }

    /** Two proposals for one place are the two halves of an alias or a shorthand, which then need none. */
    private void merge(WorkspaceEdit proposal) {
        textEdits(proposal)
                .forEach(edit -> edits.computeIfAbsent(edit.getKey(), _ -> new LinkedHashMap<>())
                        .merge(
                                edit.getValue().getRange(),
                                edit.getValue(),
                                (one, other) -> one.equals(other) ? one : new TextEdit(one.getRange(), newName)));
    }

    private void replace(SourcePlace place) {
        SourceText text = Objects.requireNonNullElseGet(
                query.lsp().mentions().of(uses.name()).get(place.file()),
                () -> SourceFile.read(place.file()).text());
        Range range = place.spanning(uses.name());
        if (text.slice(range).equals(uses.name()) && !isEdited(place)) {
            edits.computeIfAbsent(place.file(), _ -> new LinkedHashMap<>()).put(range, new TextEdit(range, newName));
        }
    }

    private boolean isEdited(SourcePlace place) {
        return edits.getOrDefault(place.file(), Map.of()).keySet().stream()
                .anyMatch(range -> LspRanges.meet(range, place.spanning("")));
    }

    private static boolean touches(Map.Entry<Path, TextEdit> edit, SourcePlace place) {
        return edit.getKey().equals(place.file())
                && LspRanges.meet(edit.getValue().getRange(), place.spanning(""));
    }

    /** The order of its steps matters, or it holds what only {@link EditPlan} can judge, so it is passed on whole. */
    private static boolean movesFiles(WorkspaceEdit edit) {
        return Stream.ofNullable(edit.getDocumentChanges())
                .flatMap(List::stream)
                .anyMatch(change ->
                        change.isRight() || change.getLeft().getEdits().stream().anyMatch(Either::isRight));
    }

    private static Stream<Map.Entry<Path, TextEdit>> textEdits(WorkspaceEdit edit) {
        return EditPlan.textEdits(edit).flatMap(file -> {
            Path path = FileUri.toPath(file.getKey())
                    .orElseThrow(() -> new Failure(
                            Code.POLICY_DENIED,
                            "the edit reaches " + file.getKey() + ", which is no file of the workspace",
                            "nothing was written; change only what this project declares"));
            return file.getValue().stream().map(text -> Map.entry(path, text));
        });
    }
}
