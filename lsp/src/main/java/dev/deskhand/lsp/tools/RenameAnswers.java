package dev.deskhand.lsp.tools;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.edit.EditPlan;
import dev.deskhand.lsp.server.LspFeature;
import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.workspace.DocumentQuery;
import dev.deskhand.lsp.workspace.EditReach;
import dev.deskhand.lsp.workspace.EditVerdict;
import dev.deskhand.lsp.workspace.EditWriter;
import dev.deskhand.lsp.workspace.LspCall;
import java.util.List;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PrepareRenameParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.RenameParams;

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
        EditWriter writer = lsp.write(args.filePath());
        DocumentQuery query = writer.query();
        Position at = PositionResolver.of(query, args.cursor());
        var params = new RenameParams(query.id(), at, args.newName());
        String name = query.text().wordAt(at);
        EditPlan plan = writer.plan(() -> query.askEverywhere(LspFeature.RENAME, at, server -> server.rename(params)))
                .filter(found -> !found.changed().isEmpty())
                .orElse(null);
        if (!lsp.omissions().isEmpty() && (args.apply() || plan == null)) {
            throw new Failure(
                    Code.INDEX_INCOMPLETE,
                    "the rename could miss some uses: " + lsp.omitted(),
                    "nothing was written; " + lsp.omissions().getFirst().remedy());
        } else if (plan == null) {
            throw new Failure(
                    Code.SERVER_REFUSED,
                    query.server().name() + " has nothing to rename at " + HelpAnswers.where(query, at),
                    "point at a symbol that this workspace declares, and give it a different name");
        }
        var report = new EditReport(lsp, List.of(plan));
        EditReach reach = EditReach.users(lsp, name);
        if (!args.apply()) {
            return report.preview(writer.preview(plan, reach).summary(), args.page());
        }
        EditVerdict verdict = writer.commitChecked(plan, reach, args.force());
        return report.written(
                "Renamed " + name + " to " + args.newName(),
                verdict.summary(),
                report.detailsOfRename(name, args.newName()),
                args.page().maxChars());
    }

    private static String named(DocumentQuery query, Range range) {
        return Texts.quote(query.text().slice(range)) + " at " + LspRanges.show(range);
    }
}
