package dev.deskhand.desktop.selector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Spelling;
import dev.deskhand.core.text.Texts;
import dev.deskhand.desktop.selector.Selector.Step;
import dev.deskhand.desktop.selector.SelectorFilter.Attribute;
import dev.deskhand.desktop.selector.SelectorFilter.Operator;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;

/** Reads a selector from left to right, and stops at the first thing that is wrong. */
final class SelectorParser {
    /** Room for two of the longest names that a driver gives. */
    private static final int MOST_BYTES = 32_768;

    private static final int MOST_PARTS = 512;
    private static final int QUOTED_CHARS = 40;
    private static final String EXAMPLE = "write it like dialog > button[name='Save']";
    private static final List<String> TEXTS = List.of("name", "value", "description");
    private static final List<String> ATTRIBUTES = List.of(
            "name",
            "value",
            "description",
            "role",
            "checked",
            "enabled",
            "visible",
            "focused",
            "active",
            "focusable",
            "selected",
            "editable",
            "modal",
            "required",
            "busy",
            "expanded",
            "minimized",
            "maximized",
            "fullscreen");

    /** What the web and the toolkits call our roles, where spelling alone would suggest the wrong one. */
    private static final Map<String, ElementRole> OTHER_NAMES = Map.of(
            "textbox", ElementRole.TEXT_FIELD,
            "input", ElementRole.TEXT_FIELD,
            "entry", ElementRole.TEXT_FIELD,
            "label", ElementRole.STATIC_TEXT,
            "text", ElementRole.STATIC_TEXT,
            "select", ElementRole.COMBO_BOX,
            "frame", ElementRole.WINDOW,
            "a", ElementRole.LINK);

    private final String source;
    private int at;
    private int parts;

    SelectorParser(String source) {
        this.source = source;
    }

    List<List<Step>> clauses() {
        if (source.getBytes(UTF_8).length > MOST_BYTES) {
            throw new Failure(
                    Code.INVALID_SELECTOR,
                    "the selector is longer than " + MOST_BYTES + " bytes",
                    "match part of a name with *=");
        }
        var clauses = new ArrayList<List<Step>>();
        do {
            clauses.add(clause());
        } while (take(","));
        return clauses;
    }

    private List<Step> clause() {
        skipSpaces();
        var steps = new ArrayList<>(List.of(step(false)));
        while (true) {
            boolean spaced = skipSpaces();
            if (at == source.length() || source.startsWith(",", at)) {
                return steps;
            }
            boolean direct = take(">");
            if (!direct && !spaced) {
                throw wrong(at, "expected a space, > or a comma", EXAMPLE);
            }
            skipSpaces();
            steps.add(step(direct));
        }
    }

    private Step step(boolean direct) {
        int start = at;
        countPart();
        String word = take("*") ? "" : word();
        ElementRole role = word.isEmpty() ? null : role(word, start);
        var filters = new ArrayList<Predicate<Element>>();
        while (take("[")) {
            countPart();
            filters.add(filter());
            expect("]", "close the filter with ], with no space before it");
        }
        int nth = source.startsWith(":", at) ? nth() : 0;
        if (at == start) {
            throw wrong(at, "expected a role, * or a [filter]", EXAMPLE);
        }
        return new Step(direct, role, filters, nth);
    }

    /** Each is a pass over the whole tree. */
    private void countPart() {
        if (++parts > MOST_PARTS) {
            throw wrong(at, "more than " + MOST_PARTS + " steps and filters", "use fewer");
        }
    }

    private int nth() {
        expect(":nth(", "the only suffix is :nth(n)");
        int start = at;
        String digits = word();
        if (!digits.matches("0*[1-9][0-9]{0,8}")) {
            throw wrong(start, "expected a number from 1", "the first match is :nth(1)");
        }
        expect(")", "write it like :nth(2)");
        return Integer.parseInt(digits);
    }

    private Predicate<Element> filter() {
        int start = at;
        String attribute = word();
        if (!ATTRIBUTES.contains(attribute)) {
            String problem =
                    attribute.isEmpty() ? "expected an attribute" : "unknown attribute " + Texts.quote(attribute);
            throw wrong(start, problem, suggestion(attribute, ATTRIBUTES));
        }
        int operatorAt = at;
        Operator operator = operator();
        int textAt = at + 1;
        String text = quoted();
        if (TEXTS.contains(attribute)) {
            return new SelectorFilter(Attribute.valueOf(attribute.toUpperCase(Locale.ROOT)), operator, text);
        }
        if (operator != Operator.EQUALS) {
            throw wrong(operatorAt, attribute + " takes only =", "use =");
        }
        if (attribute.equals("role")) {
            ElementRole role = role(text, textAt);
            return element -> element.role() == role;
        } else if (attribute.equals("checked")) {
            String wanted = oneOf(text, textAt, "on", "off", "mixed");
            return element -> element.is(ElementState.CHECKABLE)
                    && wanted.equals(
                            element.is(ElementState.MIXED) ? "mixed" : element.is(ElementState.CHECKED) ? "on" : "off");
        }
        ElementState state = ElementState.valueOf(attribute.toUpperCase(Locale.ROOT));
        boolean wanted = oneOf(text, textAt, "true", "false").equals("true");
        return element -> element.is(state) == wanted;
    }

    private Operator operator() {
        for (Operator operator : Operator.values()) {
            if (take(operator.symbol)) {
                return operator;
            }
        }
        throw wrong(at, "expected =, *=, ^= or $=", "write it like [name='Save'], with no spaces outside the quotes");
    }

    private String quoted() {
        int start = at;
        if (!take("'") && !take("\"")) {
            throw wrong(at, "expected a quote", "put the text in ' or \"");
        }
        String quote = source.substring(start, at);
        var text = new StringBuilder();
        while (at < source.length()) {
            if (take(quote + quote) || (isEscape(quote) && take("\\" + quote))) {
                text.append(quote);
            } else if (take(quote)) {
                return text.toString();
            } else {
                text.append(source.charAt(at++));
            }
        }
        throw wrong(start, "this quote is never closed", "close it, and write a quote inside the text twice");
    }

    /** A backslash may also end a Windows folder, so it escapes a quote only where nothing else can be meant. */
    private boolean isEscape(String quote) {
        return !source.startsWith(quote + "]", at + 1)
                && (!source.startsWith(quote + quote, at + 1)
                        || (source.startsWith(quote + quote + "]", at + 1) && isLast(quote)));
    }

    private boolean isLast(String quote) {
        return source.indexOf(quote, at + 3) < 0;
    }

    private String oneOf(String text, int start, String... allowed) {
        if (!List.of(allowed).contains(text)) {
            throw wrong(start, "unknown state " + Texts.quote(text), "use '" + String.join("' or '", allowed) + "'");
        }
        return text;
    }

    private ElementRole role(String word, int start) {
        return ElementRole.named(word).orElseThrow(() -> {
            ElementRole usual = OTHER_NAMES.get(word);
            List<String> roles = Arrays.stream(ElementRole.values())
                    .map(ElementRole::toString)
                    .toList();
            return wrong(
                    start,
                    "unknown role " + Texts.quote(word),
                    usual != null ? "use " + usual : suggestion(word, roles));
        });
    }

    private static String suggestion(String word, List<String> known) {
        return "use " + Spelling.nearest(word, known).orElseGet(() -> "one of " + String.join(", ", known));
    }

    private String word() {
        int start = at;
        while (at < source.length()
                && (Character.isLetterOrDigit(source.charAt(at)) || "_-".indexOf(source.charAt(at)) >= 0)) {
            at++;
        }
        return source.substring(start, at);
    }

    private boolean skipSpaces() {
        int start = at;
        while (at < source.length() && Character.isWhitespace(source.charAt(at))) {
            at++;
        }
        return at > start;
    }

    private boolean take(String token) {
        boolean there = source.startsWith(token, at);
        at += there ? token.length() : 0;
        return there;
    }

    private void expect(String token, String cure) {
        if (!take(token)) {
            throw wrong(at, "expected " + token, cure);
        }
    }

    private Failure wrong(int place, String problem, String cure) {
        int position = source.codePointCount(0, place) + 1;
        int from = source.offsetByCodePoints(0, Math.max(0, position - 1 - QUOTED_CHARS));
        String around = (from > 0 ? "…" : "") + source.substring(from, place) + "▶"
                + Texts.cut(source.substring(place), QUOTED_CHARS);
        return new Failure(
                        Code.INVALID_SELECTOR,
                        problem + " at character " + position + ": " + Texts.oneLine(around),
                        cure)
                .with("position", position);
    }
}
