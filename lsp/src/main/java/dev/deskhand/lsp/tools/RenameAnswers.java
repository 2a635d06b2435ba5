package dev.deskhand.lsp.tools;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.edit.EditPlan;
import dev.deskhand.lsp.server.Feature;
import dev.deskhand.lsp.source.Ranges;
import dev.deskhand.lsp.workspace.Desk;
import dev.deskhand.lsp.workspace.Visit;
import dev.deskhand.lsp.workspace.Writer;
import java.util.List;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PrepareRenameParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.RenameParams;

/** Renaming a symbol. */
final class RenameAnswers {
    private RenameAnswers() {}

    static Result prepare(Desk desk, Args.At args) {
        Visit visit = desk.visit(args.filePath());
        Position at = Places.of(visit, args.spot());
        var answer = visit.ask(
                        Feature.PREPARE_RENAME, server -> server.prepareRename(new PrepareRenameParams(visit.id(), at)))
                .orElse(null);
        if (answer == null) {
            return Result.of("Nothing can be renamed at " + HelpAnswers.where(visit, at))
                    .with("renamable", false);
        }
        String text = answer.isThird()
                ? Texts.quote(visit.text().wordAt(at)) + " at " + Ranges.show(at)
                : named(
                        visit,
                        answer.isFirst()
                                ? answer.getFirst()
                                : answer.getSecond().getRange());
        return Result.of(text + " can be renamed.").with("renamable", true);
    }

    static Result rename(Desk desk, Args.Rename args) {
        // Some servers write any text into every use. Only a quoted name, as in Kotlin, can hold a space.
        if (args.newName().chars().anyMatch(Character::isWhitespace)
                && !args.newName().startsWith("`")) {
            throw Failure.invalid("newName holds white space", "give only the new identifier");
        }
        Writer writer = desk.write(args.filePath());
        Visit visit = writer.visit();
        Position at = Places.of(visit, args.spot());
        var params = new RenameParams(visit.id(), at, args.newName());
        String name = visit.text().wordAt(at);
        EditPlan plan = writer.plan(() -> visit.askEverywhere(Feature.RENAME, at, server -> server.rename(params)))
                .filter(found -> !found.changed().isEmpty())
                .orElse(null);
        if (!desk.gaps().isEmpty() && (args.apply() || plan == null)) {
            throw new Failure(
                    Code.INDEX_INCOMPLETE,
                    "the rename could miss some uses: " + String.join("; ", desk.gaps()),
                    "nothing was written; repeat it once that is over");
        } else if (plan == null) {
            throw new Failure(
                    Code.SERVER_REFUSED,
                    visit.server().name() + " has nothing to rename at " + Ranges.show(at) + " of `"
                            + Sources.line(visit.text(), at) + "`",
                    "point at a symbol that this workspace declares, and give it a different name");
        }
        List<EditPlan> plans = List.of(plan);
        if (args.apply()) {
            writer.commit(plan);
            return EditReport.renamed(name, args.newName(), plan, args.page().maxChars());
        }
        return Listing.page(
                        "Preview of " + EditReport.totals(plans) + "; nothing is written without apply: true.\n"
                                + EditReport.details(plans),
                        args.page())
                .with("applied", false)
                .with("files", EditReport.files(plans));
    }

    private static String named(Visit visit, Range range) {
        return Texts.quote(visit.text().slice(range)) + " at " + Ranges.show(range);
    }
}
