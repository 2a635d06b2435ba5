package dev.deskhand.lsp.tools;

import dev.deskhand.lsp.server.LspFeature;
import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.source.SourceText;
import dev.deskhand.lsp.workspace.DocumentQuery;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.SymbolInformation;

/** One symbol that a file declares. {@code name} is the range of its name, as near as the server tells. */
record DeclaredSymbol(String title, String kind, int depth, String container, Range whole, Range name) {
    /** The file's symbols, each before those that it contains. */
    @SuppressWarnings("deprecation") // Servers still send the flat form.
    static List<DeclaredSymbol> of(DocumentQuery query) {
        var all = new ArrayList<DeclaredSymbol>();
        var nested = new ArrayList<DocumentSymbol>();
        var params = new DocumentSymbolParams(query.id());
        for (var symbol : query.list(LspFeature.DOCUMENT_SYMBOLS, server -> server.documentSymbol(params))) {
            if (symbol.isRight()) {
                nested.add(symbol.getRight());
            } else {
                SymbolInformation flat = symbol.getLeft();
                Range range = flat.getLocation().getRange();
                String container = Objects.toString(flat.getContainerName(), "");
                all.add(new DeclaredSymbol(
                        flat.getName(), AnswerText.kind(flat.getKind()), 0, container, range, range));
            }
        }
        flatten(nested, 0, "", all);
        return all;
    }

    private static void flatten(List<DocumentSymbol> symbols, int depth, String container, List<DeclaredSymbol> into) {
        symbols.sort(Comparator.comparing(DocumentSymbol::getRange, LspRanges.BY_START));
        for (DocumentSymbol symbol : symbols) {
            String kind = AnswerText.kind(symbol.getKind());
            into.add(new DeclaredSymbol(
                    symbol.getName(), kind, depth, container, symbol.getRange(), symbol.getSelectionRange()));
            if (symbol.getChildren() != null) {
                flatten(symbol.getChildren(), depth + 1, container + " " + symbol.getName(), into);
            }
        }
    }

    /** Whether the word is in its title or in those of its containers. Servers add receivers and parameters. */
    boolean mentions(String word) {
        return new SourceText(container + " " + title).mentions(word);
    }

    /** A title without the parameters that some servers add to it. */
    static String bare(String title) {
        return title.replaceAll("(?<=\\w)[(<].*", "");
    }
}
