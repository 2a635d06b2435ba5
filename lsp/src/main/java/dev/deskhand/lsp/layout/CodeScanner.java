package dev.deskhand.lsp.layout;

import java.util.BitSet;
import java.util.Set;
import java.util.stream.IntStream;

/** Tells a text's code from its strings and comments. A quote that its line does not close is taken for code. */
public final class CodeScanner {
    private static final Set<String> HASH_COMMENTS = Set.of("py", "pyi", "rb", "sh", "bash", "zsh", "ksh");

    private final String text;
    private final BitSet strings = new BitSet();
    private final BitSet comments = new BitSet();

    public CodeScanner(String text, String extension) {
        this.text = text;
        String lineComment = HASH_COMMENTS.contains(extension) ? "#" : extension.equals("lua") ? "--" : "//";
        int at = 0;
        while (at < text.length()) {
            int comment = commentEnd(at, lineComment);
            int string = comment > at ? at : stringEnd(at, extension);
            comments.set(at, comment);
            strings.set(at, string);
            at = Math.max(at + 1, Math.max(comment, string));
        }
    }

    public boolean inString(int offset) {
        return strings.get(offset);
    }

    public boolean inComment(int offset) {
        return comments.get(offset);
    }

    /** The text between two offsets, without comments and outer space. */
    public String code(int from, int to) {
        var code = new StringBuilder();
        IntStream.range(from, to).filter(at -> !comments.get(at)).forEach(at -> code.append(text.charAt(at)));
        return code.toString().strip();
    }

    /** The offset after the last code of the line, and of the lines that its open brackets or strings run into. */
    public int statementEnd(int from) {
        int depth = 0;
        int end = from;
        for (int at = from; at < text.length(); at++) {
            char c = text.charAt(at);
            boolean code = !strings.get(at) && !comments.get(at);
            depth += !code ? 0 : "([{".indexOf(c) >= 0 ? 1 : ")]}".indexOf(c) >= 0 ? -1 : 0;
            boolean continued = end > from && text.charAt(end - 1) == '\\';
            if (depth < 0 || (code && depth == 0 && isLineEnd(at) && !continued)) {
                break;
            } else if (!comments.get(at) && !Character.isWhitespace(c)) {
                end = at + 1;
            }
        }
        return end;
    }

    private int commentEnd(int at, String lineComment) {
        if (lineComment.equals("//") && text.startsWith("/*", at)) {
            return after("*/", at + 2);
        } else if (lineComment.equals("--") && text.startsWith("--[[", at)) {
            return after("]]", at);
        } else if (!text.startsWith(lineComment, at) || (at > 0 && "\\${".indexOf(text.charAt(at - 1)) >= 0)) {
            return at;
        }
        int end = at;
        while (end < text.length() && !isLineEnd(end)) {
            end++;
        }
        return end;
    }

    private int stringEnd(int at, String extension) {
        char first = text.charAt(at);
        if (first != '"' && first != '\'' && first != '`') {
            return at;
        } else if (first == '\''
                && extension.equals("rs")
                && !text.startsWith("'", at + 2)
                && !text.startsWith("\\", at + 1)) {
            return at;
        }
        String triple = String.valueOf(first).repeat(3);
        String quote = first != '`' && text.startsWith(triple, at) ? triple : String.valueOf(first);
        boolean spansLines = first == '`' || quote.equals(triple) || extension.equals("rs");
        boolean raw = first == '`' && extension.equals("go");
        int end = at + quote.length();
        while (end < text.length() && (spansLines || !isLineEnd(end))) {
            if (text.startsWith(quote, end)) {
                return end + quote.length();
            }
            end += text.charAt(end) == '\\' && !raw ? 2 : 1;
        }
        return at;
    }

    private int after(String closer, int from) {
        int at = text.indexOf(closer, from);
        return at < 0 ? text.length() : at + closer.length();
    }

    private boolean isLineEnd(int at) {
        return text.charAt(at) == '\n' || text.charAt(at) == '\r';
    }
}
