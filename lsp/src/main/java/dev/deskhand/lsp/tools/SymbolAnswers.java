package dev.deskhand.lsp.tools;

import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.layout.DeclarationExtent;
import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.source.SourceText;
import dev.deskhand.lsp.workspace.DocumentQuery;
import dev.deskhand.lsp.workspace.LspCall;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.lsp4j.WorkspaceSymbol;
import org.jspecify.annotations.Nullable;

/** The tools that list symbols. */
final class SymbolAnswers {
    private SymbolAnswers() {}

    static Result inDocument(DocumentQuery query, LspArguments.Outline args) {
        List<DeclaredSymbol> all = DeclaredSymbol.of(query);
        List<DeclaredSymbol> wanted = all.stream()
                .filter(symbol -> args.locals() || !symbol.isLocal())
                .toList();
        int depth = Objects.requireNonNullElse(args.depth(), Integer.MAX_VALUE);
        List<String> entries = wanted.stream()
                .filter(symbol -> symbol.depth() < depth)
                .map(symbol -> "  ".repeat(symbol.depth()) + "- " + symbol.kind() + " "
                        + AnswerText.brief(symbol.title(), 200) + " " + LspRanges.show(symbol.whole()))
                .toList();
        return AnswerText.of("symbol", entries.stream(), args.page())
                .omitting(leftOut(wanted.size() - entries.size(), "deeper symbol", "raise depth"))
                .omitting(leftOut(all.size() - wanted.size(), "local", "set locals"));
    }

    static Result inWorkspace(LspCall lsp, LspArguments.Query args) {
        SymbolName name = SymbolName.of(args.query());
        var finder = new DeclarationFinder(lsp, name);
        String filePath = args.within().filePath();
        if (filePath != null) {
            return AnswerText.of(
                    "symbol", finder.in(lsp.open(filePath)).stream().map(found -> show(found, args)), args.page());
        }
        List<WorkspaceSymbolSearch.Hit> hits =
                name.isQualified() ? List.of() : new WorkspaceSymbolSearch(lsp, args.query()).run();
        List<FoundDeclaration> exact = finder.everywhere(WorkspaceSymbolSearch.filesDeclaring(name, hits));
        if (exact.isEmpty() && name.isQualified()) {
            List<FoundDeclaration> namesakes = finder.namesakes();
            if (!namesakes.isEmpty()) {
                Result others =
                        AnswerText.of("symbol", namesakes.stream().map(found -> show(found, args)), args.page());
                return others.withText("Nothing is declared as " + Texts.quote(args.query(), 100)
                        + "; it may be inherited from one of these " + others.text());
            }
            hits = new WorkspaceSymbolSearch(lsp, args.query()).run();
        }
        List<WorkspaceSymbolSearch.Hit> similar =
                hits.stream().filter(hit -> exact.stream().noneMatch(hit::is)).toList();
        boolean onlyExact = args.includeBody() && !exact.isEmpty();
        var sources = new SourceExcerpts(lsp);
        Stream<String> entries = Stream.concat(
                exact.stream().map(found -> show(found, args)),
                onlyExact
                        ? Stream.empty()
                        : similar.stream().map(hit -> show(lsp, hit, exact.isEmpty() ? sources : null)));
        return AnswerText.of("symbol", entries, args.page())
                .omitting(leftOut(onlyExact ? similar.size() : 0, "similar name", "leave out include_body"))
                .omitting(Optional.of(Omission.leftOut("bodies, which need an exact name", ""))
                        .filter(_ -> args.includeBody() && exact.isEmpty() && !similar.isEmpty()));
    }

    private static String show(FoundDeclaration found, LspArguments.Query args) {
        SourceText text = found.query().text();
        DeclarationExtent extent = found.extent();
        String heading =
                "- " + found.query().server().spec().id() + " " + found.symbol().kind() + " " + found.qualifiedName()
                        + " " + found.query().lsp().name(found.file()) + " ";
        return args.includeBody()
                ? heading + LspRanges.show(extent.range(text)) + "\n"
                        + Texts.fenced("", extent.textIn(text).replace("\r\n", "\n"))
                : heading + LspRanges.show(found.symbol().whole()) + "\n   "
                        + SourceExcerpts.line(text, found.namePosition());
    }

    /** Without {@code sources} it takes one line. */
    private static String show(LspCall lsp, WorkspaceSymbolSearch.Hit hit, @Nullable SourceExcerpts sources) {
        WorkspaceSymbol symbol = hit.symbol();
        return "- " + hit.language() + " " + AnswerText.kind(symbol.getKind()) + " "
                + AnswerText.brief(symbol.getName(), 200)
                + AnswerText.optional(" in ", symbol.getContainerName()) + " "
                + symbol.getLocation()
                        .map(
                                place -> sources == null
                                        ? lsp.name(place.getUri()) + " L"
                                                + place.getRange().getStart().getLine()
                                        : sources.show(place.getUri(), place.getRange()),
                                file -> lsp.name(file.getUri()));
    }

    private static Optional<Omission> leftOut(int count, String noun, String remedy) {
        return count == 0 ? Optional.empty() : Optional.of(Omission.leftOut(Texts.count(count, noun), remedy));
    }
}
