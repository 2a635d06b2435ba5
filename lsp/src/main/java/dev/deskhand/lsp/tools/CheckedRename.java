package dev.deskhand.lsp.tools;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.edit.EditPlan;
import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.source.SourcePlace;
import dev.deskhand.lsp.workspace.DocumentQuery;
import dev.deskhand.lsp.workspace.EditReach;
import dev.deskhand.lsp.workspace.EditVerdict;
import dev.deskhand.lsp.workspace.EditWriter;
import dev.deskhand.lsp.workspace.LspCall;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.Position;

/** One rename of a symbol, from the search for its uses to the reply. */
final class CheckedRename {
    private final EditWriter writer;
    private final DocumentQuery query;
    private final LspCall lsp;
    private final Position at;
    private final LspArguments.Rename args;
    private final FileOutlines outlines;
    private List<SourcePlace> doubtful = List.of();
    private boolean mayRepeat;

    CheckedRename(EditWriter writer, Position at, LspArguments.Rename args) {
        this.writer = writer;
        this.at = at;
        this.args = args;
        query = writer.query();
        lsp = query.lsp();
        outlines = new FileOutlines(query);
        mayRepeat = !args.includeUnresolved();
    }

    Result run() {
        try {
            return attempt(_ -> args.includeUnresolved());
        } catch (Failure refusal) {
            if (refusal.code() != Code.UNSAFE_EDIT
                    || !mayRepeat
                    || doubtful.stream().noneMatch(writer::faulted)) {
                throw refusal;
            }
            return again();
        }
    }

    /** An unresolved mention that the rename turns into an error is a use, as a keyword given to a wrapper can be. */
    private Result again() {
        mayRepeat = false;
        return attempt(doubtful.stream().filter(writer::faulted).collect(Collectors.toSet())::contains);
    }

    /** {@code taken} picks the unresolved mentions that are renamed too. */
    private Result attempt(Predicate<SourcePlace> taken) {
        var rename = new AtomicReference<RenameEdit>();
        EditPlan plan = writer.plan(() -> {
                    var edit = new RenameEdit(query, at, args.newName(), outlines);
                    rename.set(edit);
                    return edit.whole(taken, outlines);
                })
                .filter(found -> !found.changed().isEmpty())
                .orElse(null);
        if (!lsp.omissions().isEmpty() && ((args.apply() && !args.force()) || plan == null)) {
            throw RenameAnswers.incomplete(lsp, "the rename");
        } else if (plan == null) {
            throw new Failure(
                    Code.SERVER_REFUSED,
                    query.server().name() + " has nothing to rename at " + HelpAnswers.where(query, at),
                    "point at a symbol that this workspace declares, and give it a different name");
        }
        SymbolUses uses = requireNonNull(rename.get()).uses();
        var clashes = new NameClashes(query, uses, args.newName(), plan, outlines);
        var known = new ArrayList<>(clashes.declared());
        known.addAll(inheritedFromLibraries(lsp, uses));
        if (args.apply() && !args.force()) {
            new EditVerdict(0, known, List.of()).requireClean();
        }
        RemainingMentions remaining = uses.remaining().after(plan);
        var reach = new EditReach(
                List.of(uses.name()),
                uses.remaining().sourceFiles(),
                depth(lsp, uses, args.newName()),
                server -> known.isEmpty() ? clashes.afterEdit(server) : known);
        doubtful = uses.remaining().of(MentionKind.UNRESOLVED);
        var report = new EditReport(lsp, List.of(plan));
        String interfaces = satisfiedInLibraries(query, at, uses);
        if (!args.apply()) {
            String verdict = writer.preview(plan, reach).summary();
            if (mayRepeat && doubtful.stream().anyMatch(writer::faulted)) {
                return again();
            }
            remaining.omitDoubtful("if all are this symbol, add includeUnresolved: true");
            return report.preview(
                    EditReport.lines(verdict, interfaces, remaining.describe("Mentions that would remain")),
                    args.page());
        }
        String verdict = writer.commitChecked(plan, reach, args.force()).summary();
        remaining.omitDoubtful("edit those that are this symbol by hand");
        boolean built = plan.changed().stream()
                .anyMatch(file -> BuiltDeclarations.isDeclarationFile(file)
                        && !lsp.mentions().authored().contains(file));
        return report.written(
                "Renamed " + uses.name() + " to " + args.newName(),
                EditReport.lines(
                        verdict,
                        interfaces,
                        built ? "Other packages import this one's build, so build it again." : "",
                        remaining.describe("Remaining mentions")),
                report.detailsOfRename(uses.name(), args.newName()),
                args.page().maxChars());
    }

    /**
     * A file that holds neither name can break only through a type's shape, as when a member no longer fits an interface,
     * or where it passes on two modules' names at once.
     */
    private static int depth(LspCall lsp, SymbolUses uses, String newName) {
        return switch (uses.reach()) {
            case SymbolReach.Local _, SymbolReach.Parameter _ -> 0;
            case SymbolReach.Member _ -> EditReach.ALL_USERS;
            case SymbolReach.TopLevel _ ->
                !lsp.mentions().of(newName).isEmpty()
                        ? EditReach.ALL_USERS
                        : uses.remaining().of(MentionKind.OTHER_SYMBOL).isEmpty() ? 0 : 1;
        };
    }

    /** Go's types fit an interface by their methods' names, and code can ask at run time whether they do. */
    private static String satisfiedInLibraries(DocumentQuery query, Position at, SymbolUses uses) {
        LspCall lsp = query.lsp();
        if (!(uses.reach() instanceof SymbolReach.Member)
                || !LanguageServerSpec.extensionOf(query.document().path()).equals("go")) {
            return "";
        }
        return query.implementations(at).stream()
                .filter(place -> lsp.mentions().authored().isForeign(place.file()))
                .findFirst()
                .map(place -> "Under its new name it no longer matches a library's " + uses.name() + " in "
                        + lsp.name(place.file()) + " " + LspRanges.show(place.position())
                        + ", which can change what runs.")
                .orElse("");
    }

    private static List<String> inheritedFromLibraries(LspCall lsp, SymbolUses uses) {
        return uses.overrides().stream()
                .flatMap(overrides -> overrides.family().stream())
                .filter(place -> lsp.mentions().authored().isForeign(place.file()))
                .map(place -> lsp.name(place.file()) + " " + LspRanges.show(place.position()) + " is a library's "
                        + uses.name() + ", which would no longer be overridden")
                .limit(1)
                .toList();
    }
}
