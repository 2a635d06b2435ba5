package dev.deskhand.lsp.tools;

import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.server.LspFeature;
import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.workspace.DocumentQuery;
import dev.deskhand.lsp.workspace.LspCall;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.CodeLensParams;
import org.eclipse.lsp4j.Color;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.DocumentColorParams;
import org.eclipse.lsp4j.DocumentLinkParams;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.InlayHintLabelPart;
import org.eclipse.lsp4j.InlayHintParams;
import org.eclipse.lsp4j.Range;

/** The tools about what an editor draws into a file's text. */
final class AnnotationAnswers {
    /** Resolving a lens can cost a search of the workspace. */
    private static final int MAX_RESOLVED = 20;

    private AnnotationAnswers() {}

    static Result lenses(DocumentQuery query, LspArguments.InFile args) {
        var entries = new ArrayList<String>();
        for (CodeLens lens : query.ask(LspFeature.CODE_LENS, server -> server.codeLens(new CodeLensParams(query.id())))
                .orElse(List.of())) {
            Command command = lens.getCommand();
            if (command == null
                    && entries.size() < MAX_RESOLVED
                    && query.server().offers(LspFeature.LENS_RESOLVING)) {
                command = query.askIndexed(LspFeature.LENS_RESOLVING, server -> server.resolveCodeLens(lens))
                        .map(CodeLens::getCommand)
                        .orElse(null);
            }
            String title = command == null
                    ? "(unresolved)"
                    : AnswerText.brief(command.getTitle(), 200) + AnswerText.optional(" — ", command.getCommand());
            entries.add(LspRanges.show(lens.getRange()) + " " + title + ": "
                    + SourceExcerpts.line(query.text(), lens.getRange()));
        }
        return AnswerText.of("code lens item", entries.stream(), args.page());
    }

    static Result hints(LspCall lsp, LspArguments.Over args) {
        DocumentQuery query = lsp.open(args.filePath());
        LspArguments.Span span = args.span();
        boolean part =
                span.symbol() != null || span.line() != null || (span.startLine() != null && span.endLine() != null);
        Range range = part ? PositionResolver.around(query, span) : query.text().whole();
        var params = new InlayHintParams(query.id(), range);
        Stream<String> entries = query.list(LspFeature.INLAY_HINTS, server -> server.inlayHint(params)).stream()
                .sorted(Comparator.comparing(InlayHint::getPosition, LspRanges.ORDER))
                .map(hint -> LspRanges.show(hint.getPosition()) + (hint.getKind() == null ? "" : " " + hint.getKind())
                        + " `" + AnswerText.brief(label(hint), 200) + "` in: "
                        + SourceExcerpts.line(query.text(), hint.getPosition()));
        return AnswerText.of("inlay hint", entries, args.page());
    }

    static Result links(DocumentQuery query, LspArguments.InFile args) {
        var params = new DocumentLinkParams(query.id());
        Stream<String> entries = query.list(LspFeature.LINKS, server -> server.documentLink(params)).stream()
                .map(link -> LspRanges.show(link.getRange()) + " "
                        + AnswerText.brief(query.text().slice(link.getRange()), 200) + " → "
                        + (link.getTarget() == null
                                ? "(unresolved)"
                                : query.lsp().name(link.getTarget()))
                        + AnswerText.optional(" — ", link.getTooltip()));
        return AnswerText.of("link", entries, args.page());
    }

    static Result colors(DocumentQuery query, LspArguments.InFile args) {
        var params = new DocumentColorParams(query.id());
        Stream<String> entries = query.list(LspFeature.COLORS, server -> server.documentColor(params)).stream()
                .map(found -> hex(found.getColor()) + " " + LspRanges.show(found.getRange()) + ": "
                        + SourceExcerpts.line(query.text(), found.getRange()));
        return AnswerText.of("color", entries, args.page());
    }

    private static String label(InlayHint hint) {
        var label = hint.getLabel();
        return label.isLeft()
                ? label.getLeft()
                : label.getRight().stream().map(InlayHintLabelPart::getValue).collect(Collectors.joining());
    }

    private static String hex(Color color) {
        return DoubleStream.of(color.getRed(), color.getGreen(), color.getBlue(), color.getAlpha())
                .limit(color.getAlpha() < 1 ? 4 : 3)
                .mapToObj(part -> HexFormat.of().toHexDigits((byte) Math.round(part * 255)))
                .collect(Collectors.joining("", "#", ""));
    }
}
