package dev.deskhand.lsp.tools;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.edit.EditPlan;
import dev.deskhand.lsp.imports.FileMove;
import dev.deskhand.lsp.server.LspFeature;
import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.source.SourcePlace;
import dev.deskhand.lsp.workspace.DocumentQuery;
import dev.deskhand.lsp.workspace.EditReach;
import dev.deskhand.lsp.workspace.EditVerdict;
import dev.deskhand.lsp.workspace.EditWriter;
import dev.deskhand.lsp.workspace.LspCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PrepareRenameParams;
import org.eclipse.lsp4j.Range;

/** Renaming a symbol. */
final class RenameAnswers {
    private RenameAnswers() {}

    static Result prepare(DocumentQuery query, LspArguments.At args) {
        Position at = PositionResolver.of(query, args.cursor());
        var params = new PrepareRenameParams(query.id(), at);
        var answer = query.ask(LspFeature.PREPARE_RENAME, server -> server.prepareRename(params))
                .orElse(null);
        if (answer == null) {
            return Result.of("Nothing can be renamed at " + HelpAnswers.where(query, at) + ".")
                    .with("renamable", false);
        }
        String text = answer.map(
                range -> named(query, range),
                result -> named(query, result.getRange()),
                _ -> Texts.quote(query.text().wordAt(at)) + " at " + LspRanges.show(at));
        return Result.of(text + " can be renamed.").with("renamable", true);
    }

    static Result rename(LspCall lsp, LspArguments.Rename args) {
        // Some servers write any text into every use. Only a quoted name, as in Kotlin, can hold a space.
        if (args.newName().chars().anyMatch(Character::isWhitespace)
                && !args.newName().startsWith("`")) {
            throw Failure.invalid("newName holds white space", "give only the new identifier");
        }
        lsp.takeTurn();
        SymbolTarget target = SymbolTarget.of(lsp, args.filePath(), args.cursor());
        EditWriter writer = lsp.write(target.filePath());
        DocumentQuery query = writer.query();
        Position at = PositionResolver.of(query, target.cursor());
        Optional<FileMove> move = ImportedPath.at(query, at, args.newName());
        if (move.isPresent()) {
            return MoveAnswers.run(writer, move.get(), args.apply(), args.force(), args.page());
        }
        query.server().require(LspFeature.RENAME);
        var outlines = new FileOutlines(query);
        var rename = new AtomicReference<RenameEdit>();
        EditPlan plan = writer.plan(() -> {
                    var edit = new RenameEdit(query, at, args.newName(), outlines);
                    rename.set(edit);
                    return edit.whole(args.includeUnresolved(), outlines);
                })
                .filter(found -> !found.changed().isEmpty())
                .orElse(null);
        if (!lsp.omissions().isEmpty() && (args.apply() || plan == null)) {
            throw incomplete(lsp, "the rename");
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
                uses
                        .remaining()
                        .of(
                                MentionKind.UNRESOLVED,
                                MentionKind.UNEXAMINED,
                                MentionKind.OTHER_SYMBOL,
                                MentionKind.STRING)
                        .stream()
                        .map(SourcePlace::file)
                        .toList(),
                depth(lsp, uses, args.newName()),
                server -> known.isEmpty() ? clashes.afterEdit(server) : known);
        var report = new EditReport(lsp, List.of(plan));
        String interfaces = satisfiedInLibraries(query, at, uses);
        if (!args.apply()) {
            String verdict = writer.preview(plan, reach).summary();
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

    static Failure incomplete(LspCall lsp, String edit) {
        return new Failure(
                Code.INDEX_INCOMPLETE,
                edit + " could miss some uses: " + lsp.omitted(),
                "nothing was written; " + lsp.omissions().getFirst().remedy());
    }

    /**
     * A file that holds neither name can break only through a type's shape, as when a member no longer fits an interface,
     * or where it passes on two modules' names at once.
     */
    private static int depth(LspCall lsp, SymbolUses uses, String newName) {
        return switch (uses.reach()) {
            case SymbolReach.Local _ -> 0;
            case SymbolReach.Parameter _ -> 0;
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

    private static String named(DocumentQuery query, Range range) {
        return Texts.quote(query.text().slice(range)) + " at " + LspRanges.show(range);
    }
}
