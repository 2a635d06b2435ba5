package dev.deskhand.lsp.tools;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.imports.FileMove;
import dev.deskhand.lsp.server.LspFeature;
import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.workspace.DocumentQuery;
import dev.deskhand.lsp.workspace.EditWriter;
import dev.deskhand.lsp.workspace.LspCall;
import java.util.Optional;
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
        return new CheckedRename(writer, at, args).run();
    }

    static Failure incomplete(LspCall lsp, String edit) {
        return new Failure(
                Code.INDEX_INCOMPLETE,
                edit + " could miss some uses: " + lsp.omitted(),
                "nothing was written; " + lsp.omissions().getFirst().remedy());
    }

    private static String named(DocumentQuery query, Range range) {
        return Texts.quote(query.text().slice(range)) + " at " + LspRanges.show(range);
    }
}
