package dev.deskhand.lsp.layout;

import java.util.regex.Pattern;

/** Tells the keys of JavaScript's object literals from the members of types, which look the same. */
public final class ObjectLiterals {
    private static final int MAX_CONTEXT = 200;
    private static final Pattern BEFORE_VALUE = Pattern.compile("([=(,\\[?]|\\breturn|\\bdefault|\\|\\||&&)\\z");
    private static final Pattern BEFORE_TYPE = Pattern.compile("\\btype\\s+\\w+\\s*(<[^;]*>)?\\s*=\\z");

    private ObjectLiterals() {}

    public static boolean isKey(String text, int offset) {
        var scanner = new CodeScanner(text, "ts");
        String before = codeBefore(scanner, offset);
        return (before.endsWith("{") || before.endsWith(",")) && isInLiteral(text, scanner, offset);
    }

    private static boolean isInLiteral(String text, CodeScanner scanner, int offset) {
        int depth = 0;
        for (int at = offset - 1; at >= 0; at--) {
            char c = scanner.inString(at) || scanner.inComment(at) ? ' ' : text.charAt(at);
            depth += ")]}".indexOf(c) >= 0 ? 1 : "([{".indexOf(c) >= 0 ? -1 : 0;
            if (depth < 0) {
                String before = codeBefore(scanner, at);
                if (c != '{' || !before.endsWith(":")) {
                    return c == '{'
                            && BEFORE_VALUE.matcher(before).find()
                            && !BEFORE_TYPE.matcher(before).find();
                }
                // The value of a key, or the type of a member: what is around it decides.
                depth = 0;
            }
        }
        return false;
    }

    private static String codeBefore(CodeScanner scanner, int offset) {
        return scanner.code(Math.max(0, offset - MAX_CONTEXT), offset);
    }
}
