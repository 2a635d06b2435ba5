package dev.deskhand.lsp.tools;

import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.server.Feature;
import dev.deskhand.lsp.source.FileUri;
import dev.deskhand.lsp.source.Ranges;
import dev.deskhand.lsp.workspace.Desk;
import dev.deskhand.lsp.workspace.Visit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.CodeLensParams;
import org.eclipse.lsp4j.Color;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.DocumentColorParams;
import org.eclipse.lsp4j.DocumentLinkParams;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.InlayHintLabelPart;
import org.eclipse.lsp4j.InlayHintParams;

/** The tools about what an editor draws into a file's text. */
final class AnnotationAnswers {
    /** Resolving a lens can cost a search of the workspace. */
    private static final int MAX_RESOLVED = 20;

    private AnnotationAnswers() {}

    static Result lenses(Desk desk, Args.InFile args) {
        Visit visit = desk.visit(args.filePath());
        var entries = new ArrayList<String>();
        for (CodeLens lens : visit.ask(Feature.CODE_LENS, server -> server.codeLens(new CodeLensParams(visit.id())))
                .orElse(List.of())) {
            Command command = lens.getCommand();
            if (command == null
                    && entries.size() < MAX_RESOLVED
                    && visit.server().offers(Feature.LENS_RESOLVING)) {
                command = visit.askIndexed(Feature.LENS_RESOLVING, server -> server.resolveCodeLens(lens))
                        .map(CodeLens::getCommand)
                        .orElse(null);
            }
            String title = command == null
                    ? "(unresolved)"
                    : Listing.brief(command.getTitle(), 200) + Listing.optional(" — ", command.getCommand());
            entries.add(Ranges.show(lens.getRange()) + " " + title + ": "
                    + Sources.line(visit.text(), lens.getRange().getStart()));
        }
        return Listing.of("code lens item", entries, args.page());
    }

    static Result hints(Desk desk, Args.Over args) {
        Visit visit = desk.visit(args.filePath());
        Args.Span span = args.span();
        boolean part =
                span.symbol() != null || span.line() != null || (span.startLine() != null && span.endLine() != null);
        var params = new InlayHintParams(
                visit.id(), part ? Places.around(visit, span) : visit.text().whole());
        List<String> entries = visit.ask(Feature.INLAY_HINTS, server -> server.inlayHint(params)).stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparing(InlayHint::getPosition, Ranges.ORDER))
                .map(hint -> Ranges.show(hint.getPosition()) + (hint.getKind() == null ? "" : " " + hint.getKind())
                        + " `" + Listing.brief(label(hint), 200) + "` in: "
                        + Sources.line(visit.text(), hint.getPosition()))
                .toList();
        return Listing.of("inlay hint", entries, args.page());
    }

    static Result links(Desk desk, Args.InFile args) {
        Visit visit = desk.visit(args.filePath());
        List<String> entries =
                visit.ask(Feature.LINKS, server -> server.documentLink(new DocumentLinkParams(visit.id()))).stream()
                        .flatMap(List::stream)
                        .map(link -> Ranges.show(link.getRange()) + " "
                                + Listing.brief(visit.text().slice(link.getRange()), 200) + " → "
                                + (link.getTarget() == null ? "(unresolved)" : FileUri.canonical(link.getTarget()))
                                + Listing.optional(" — ", link.getTooltip()))
                        .toList();
        return Listing.of("link", entries, args.page());
    }

    static Result colors(Desk desk, Args.InFile args) {
        Visit visit = desk.visit(args.filePath());
        List<String> entries =
                visit.ask(Feature.COLORS, server -> server.documentColor(new DocumentColorParams(visit.id()))).stream()
                        .flatMap(List::stream)
                        .map(found -> hex(found.getColor()) + " " + Ranges.show(found.getRange()) + ": "
                                + Sources.line(visit.text(), found.getRange().getStart()))
                        .toList();
        return Listing.of("color", entries, args.page());
    }

    private static String label(InlayHint hint) {
        return hint.getLabel()
                .map(
                        Function.identity(),
                        parts ->
                                parts.stream().map(InlayHintLabelPart::getValue).collect(Collectors.joining()));
    }

    private static String hex(Color color) {
        return DoubleStream.of(color.getRed(), color.getGreen(), color.getBlue(), color.getAlpha())
                .limit(color.getAlpha() < 1 ? 4 : 3)
                .mapToObj(part -> HexFormat.of().toHexDigits((byte) Math.round(part * 255)))
                .collect(Collectors.joining("", "#", ""));
    }
}
