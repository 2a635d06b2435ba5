package dev.deskhand.browser.page;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How a caller names elements.
 *
 * @param kind {@code ref}, or the prefix; with = before it when an s after the quotes asks for the whole text
 * @param text what the element's name, label or text must hold
 */
public record PageTarget(String written, String kind, String value, String text) {
    private static final Pattern REF = Pattern.compile("@?(e\\d+)|\\[?ref=(e\\d+)]?");
    private static final Pattern PREFIXED = Pattern.compile("([a-zA-Z][\\w-]*)=(.*)", Pattern.DOTALL);
    private static final Pattern WHOLE = Pattern.compile("(.*\")s(]?)", Pattern.DOTALL);
    private static final Pattern ROLE =
            Pattern.compile("([a-zA-Z-]+)\\s*(?:\\[\\s*name\\s*=\\s*(?:\"(.*)\"|'(.*)')\\s*])?", Pattern.DOTALL);
    static final String QUOTED = "\"(?:[^\"\\\\]++|\\\\.)*+\"";

    private static final String BULLET = "(?:[-+~] +)?";
    private static final String FACTS = "(?: \\[[a-z]+(?:=(?:" + QUOTED + "|\\w+))?])*+";

    /** A snapshot's line, or the start of one: a role, then a name or facts in brackets. */
    private static final Pattern LINE = Pattern.compile(BULLET + "([a-z]+)(?: (" + QUOTED + "))?(" + FACTS + ")");

    private static final Pattern ROW =
            Pattern.compile(BULLET + "row" + FACTS + " " + QUOTED + FACTS + "(?: \\| " + QUOTED + FACTS + ")++");
    private static final Pattern CELL_OR_REF = Pattern.compile(QUOTED + "|\\[ref=(e\\d+)]");
    private static final Pattern FACT = Pattern.compile("\\[([a-z]+)=(" + QUOTED + "|\\w+)]");

    /** Only these begin a line, so that words such as {@code type "help"} stay a text. */
    private static final Set<String> PRINTED_ROLES =
            Set.of(("alert article banner button canvas cell checkbox columnheader "
                            + "combobox dialog form generic grid gridcell group heading iframe img link list listbox listitem menu "
                            + "menuitem menuitemcheckbox menuitemradio navigation option paragraph radio region row rowheader "
                            + "searchbox slider spinbutton status switch tab table text textbox tree treeitem alertdialog "
                            + "blockquote complementary contentinfo figure main menubar progressbar radiogroup tablist tabpanel "
                            + "toolbar tooltip treegrid")
                    .split(" "));

    private static final String FORMS =
            "use a ref like e4, visible text, or one of css= text= role= label= placeholder= alt= title= testid=";

    public static PageTarget parse(String written) {
        String target = written.strip();
        Matcher ref = REF.matcher(target);
        if (ref.matches()) {
            return new PageTarget(target, "ref", Objects.requireNonNullElse(ref.group(1), ref.group(2)), "");
        }
        Matcher line = LINE.matcher(target);
        if (line.matches()
                && (PRINTED_ROLES.contains(line.group(1)) || line.group(3).startsWith(" [ref="))) {
            Optional<PageTarget> printed = printed(target, line);
            if (printed.isPresent()) {
                return printed.get();
            }
        }
        if (ROW.matcher(target).matches()) {
            return row(target);
        }
        Matcher prefixed = PREFIXED.matcher(target);
        boolean bare = !prefixed.matches();
        String kind = bare ? "text" : prefixed.group(1).toLowerCase(Locale.ROOT);
        String value = bare ? target : prefixed.group(2).strip();
        if (value.isEmpty()) {
            throw malformed(target, "has no value", FORMS);
        }
        Matcher whole = WHOLE.matcher(value);
        if (!bare && !kind.equals("css") && whole.matches() && (kind.equals("role") || value.startsWith("\""))) {
            PageTarget loose = parse(kind + "=" + whole.group(1) + whole.group(2));
            return new PageTarget(target, loose.text.isEmpty() ? kind : "=" + kind, loose.value, loose.text);
        }
        return switch (kind) {
            case "css" -> new PageTarget(target, kind, value, "");
            case "testid" -> new PageTarget(target, kind, unquoted(value), "");
            case "text", "label", "placeholder", "alt", "title" -> {
                String text = bare ? value : unquoted(value);
                yield new PageTarget(target, kind, text, text);
            }
            case "hint" -> new PageTarget(target, "text", unquoted(value), unquoted(value));
            case "role" -> role(target, value);
            default -> throw malformed(target, "has an unknown prefix", FORMS);
        };
    }

    /** Reads a {@code selector} argument, which is CSS or a ref. */
    public static PageTarget selector(String written) {
        boolean plain = !REF.matcher(written).matches() && !written.startsWith("css=");
        return plain ? new PageTarget(written, "css", written, "") : parse(written);
    }

    public static @Nullable PageTarget selectorOrNull(@Nullable String written) {
        return written == null ? null : selector(written);
    }

    public boolean isRef() {
        return kind.equals("ref");
    }

    private static Optional<PageTarget> printed(String target, Matcher line) {
        Map<String, String> facts = FACT.matcher(line.group(3))
                .results()
                .collect(Collectors.toMap(fact -> fact.group(1), fact -> fact.group(2), (first, _) -> first));
        String ref = facts.getOrDefault("ref", "");
        if (REF.matcher(ref).matches()) {
            return Optional.of(new PageTarget(target, "ref", ref, ""));
        }
        String role = line.group(1);
        return Optional.ofNullable(line.group(2))
                .or(() -> Optional.ofNullable(facts.get("hint")).filter(hint -> hint.startsWith("\"")))
                .map(PageTarget::unescaped)
                .filter(name -> !name.isBlank())
                .map(name -> role.equals("text")
                        ? new PageTarget(target, "text", name, name)
                        : new PageTarget(target, "role", role, name));
    }

    /** A table's row is named by its first ref, or else by its cells. */
    private static PageTarget row(String target) {
        var cells = new StringJoiner(" ");
        for (Matcher part = CELL_OR_REF.matcher(target); part.find(); ) {
            if (part.group(1) != null) {
                return new PageTarget(target, "ref", part.group(1), "");
            }
            cells.add(unescaped(part.group()));
        }
        return new PageTarget(target, "role", "row", cells.toString());
    }

    private static String unescaped(String quoted) {
        return quoted.substring(1, quoted.length() - 1).replaceAll("\\\\([\"\\\\])", "$1");
    }

    private static PageTarget role(String target, String value) {
        Matcher parts = ROLE.matcher(value);
        if (!parts.matches()) {
            throw malformed(target, "is not a role", "write it like role=button[name=\"Save\"]");
        }
        String name = Objects.requireNonNullElse(parts.group(2), Objects.requireNonNullElse(parts.group(3), ""));
        return new PageTarget(
                target, "role", parts.group(1).toLowerCase(Locale.ROOT), name.replaceAll("\\\\([\"'\\\\])", "$1"));
    }

    private static String unquoted(String value) {
        boolean quoted = value.length() > 2 && value.charAt(0) == '"' && value.indexOf('"', 1) == value.length() - 1;
        return quoted ? value.substring(1, value.length() - 1) : value;
    }

    Failure unfit(String how, String nextStep) {
        return malformed(written, how, nextStep);
    }

    static Failure malformed(String target, String how, String nextStep) {
        return new Failure(Code.INVALID_TARGET, Texts.quote(target, 200) + " " + how, nextStep);
    }

    @Override
    public String toString() {
        return isRef() ? value : Texts.quote(written, 200);
    }
}
