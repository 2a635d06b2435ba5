package dev.deskhand.lsp.tools;

import dev.deskhand.lsp.server.LspFeature;
import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.source.SourceText;
import dev.deskhand.lsp.workspace.DocumentQuery;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.SymbolInformation;
import org.jspecify.annotations.Nullable;

/** One symbol that a file declares. {@code name} is the range of its name, as near as the server tells. */
record DeclaredSymbol(
        String title, String kind, @Nullable DeclaredSymbol parent, String container, Range whole, Range name) {
    private static final Set<String> FUNCTIONS = Set.of("Function", "Method", "Constructor", "Operator");
    private static final Set<String> VALUES = Set.of("Variable", "Constant", "Property", "Field", "EnumMember");
    private static final Pattern LAST_NAME = Pattern.compile("(?U)[\\w$~]+[?!=]?$");

    /** The file's symbols, each before those that it contains. */
    @SuppressWarnings("deprecation") // Servers still send the flat form.
    static List<DeclaredSymbol> of(DocumentQuery query) {
        var all = new ArrayList<DeclaredSymbol>();
        var nested = new ArrayList<DocumentSymbol>();
        var flat = new ArrayList<SymbolInformation>();
        var params = new DocumentSymbolParams(query.id());
        for (var symbol : query.list(LspFeature.DOCUMENT_SYMBOLS, server -> server.documentSymbol(params))) {
            var _ = symbol.map(flat::add, nested::add);
        }
        flat.sort(Comparator.comparing(symbol -> symbol.getLocation().getRange(), LspRanges.BY_START));
        DeclaredSymbol around = null;
        for (SymbolInformation symbol : flat) {
            Range range = symbol.getLocation().getRange();
            while (around != null && LspRanges.ORDER.compare(around.whole.getEnd(), range.getEnd()) <= 0) {
                around = around.parent;
            }
            String container = Objects.toString(symbol.getContainerName(), "");
            around = new DeclaredSymbol(
                    symbol.getName(), AnswerText.kind(symbol.getKind()), around, container, range, range);
            all.add(around);
        }
        flatten(nested, null, all);
        return all;
    }

    private static void flatten(
            List<DocumentSymbol> symbols, @Nullable DeclaredSymbol parent, List<DeclaredSymbol> into) {
        symbols.sort(Comparator.comparing(DocumentSymbol::getRange, LspRanges.BY_START));
        String container = parent == null ? "" : parent.container + " " + parent.title;
        for (DocumentSymbol symbol : symbols) {
            var declared = new DeclaredSymbol(
                    symbol.getName(),
                    AnswerText.kind(symbol.getKind()),
                    parent,
                    container,
                    symbol.getRange(),
                    symbol.getSelectionRange());
            into.add(declared);
            if (symbol.getChildren() != null) {
                flatten(symbol.getChildren(), declared, into);
            }
        }
    }

    int depth() {
        return parent == null ? 0 : parent.depth() + 1;
    }

    /** Whether it is inside a function, or a mere part of a value. The methods of an object are not. */
    boolean isLocal() {
        return parent != null
                && (parent.isLocal()
                        || FUNCTIONS.contains(parent.kind)
                        || (parent.isValue() && !kind.equals("Method") && !kind.equals("Class")));
    }

    boolean isValue() {
        return VALUES.contains(kind);
    }

    /** Its own name, without a receiver, a qualifier or parameters. Empty for a callback or an {@code impl} block. */
    String simpleName() {
        Matcher last = LAST_NAME.matcher(bare(title));
        return last.find() && !title.endsWith(" callback") && !title.matches("impl\\b.+") ? last.group() : "";
    }

    /** The names from the outermost symbol to this one, such as those of a class and its method. */
    List<String> path() {
        var names = new ArrayList<>(parent == null ? SymbolName.words(container) : parent.path());
        // Of `impl<T> Trait for Type<T>` and of `(*Type[T]).Method`, the type counts.
        names.addAll(SymbolName.words(
                bare(title.replaceFirst("^impl\\b(.* for |<.*?> | )", "")).replaceAll("\\[.*?]", "")));
        return names;
    }

    DeclaredSymbol at(Range otherWhole, Range otherName) {
        return new DeclaredSymbol(title, kind, parent, container, otherWhole, otherName);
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
