package dev.deskhand.browser.page;

import dev.deskhand.browser.page.FieldOutcome.Verdict;
import dev.deskhand.core.text.Texts;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compares the text that a field was given with the one that it holds. */
final class FieldTexts {
    private static final Pattern SEPARATORS = Pattern.compile("[\\s\\p{Z}\\p{Pd}\\p{Sc}./(),:_'+%]+");
    private static final Pattern UNITS = Pattern.compile("[\\s\\p{Z}\\p{Sc}'%]+");
    private static final Pattern AMOUNT =
            Pattern.compile("[-+]?(\\d{1,40}|[1-9]\\d{0,2}(,\\d{2,3}){0,12},\\d{3})(\\.\\d{1,40})?");
    private static final Pattern DATE =
            Pattern.compile("\\d{4}[-./]\\d\\d?[-./]\\d\\d?|\\d\\d?[-./]\\d\\d?[-./]\\d{4}");

    private FieldTexts() {}

    /** Whether the field holds the text, or shows the same in its own format, as a mask does. */
    static boolean agree(String given, String held) {
        if (given.equals(held)) {
            return true;
        } else if (given.contains("\n") || bare(given).isEmpty()) {
            // An emptied mask shows its pattern.
            return given.isEmpty() && bare(held).isEmpty() && held.contains("_");
        }
        Optional<BigDecimal> asked = amountsOf(given).stream().findFirst();
        List<BigDecimal> shown = amountsOf(held);
        if (asked.isPresent() && !shown.isEmpty() && !given.matches("0\\d.*")) {
            return shown.stream().anyMatch(amount -> amount.compareTo(asked.get()) == 0);
        } else if (DateTexts.parse(given)
                .filter(day -> DateTexts.names(held, day))
                .isPresent()) {
            return true;
        } else if (DATE.matcher(given).matches() && groupsOf(held).size() > 1) {
            return groupsOf(given).equals(groupsOf(held));
        } else if (asked.filter(amount -> amount.signum() < 0 || amount.scale() > 0)
                .isPresent()) {
            return groupsOf(given).equals(groupsOf(held)) && !given.startsWith("-");
        }
        boolean code = given.matches("[^@]*\\d[^@]*") && !given.matches(".*\\p{Ll}{3}.*");
        if (!code) {
            return given.strip().equals(held.strip());
        }
        // A mask for telephone numbers may bring the country's prefix.
        return bare(given).equals(bare(held))
                || (!given.startsWith("+") && bare(given).equals(bare(held.replaceFirst("^\\+\\d{1,3}[ (-]", ""))));
    }

    /** An editor makes paragraphs of lines, and has no exact white space. */
    static boolean agreeByLines(String given, String held) {
        return linesOf(given).equals(linesOf(held));
    }

    /** For source code, whose lines must also begin as they were given. */
    static boolean agreeByIndentedLines(String given, String held) {
        Function<String, List<String>> lines = text -> text.replace('\u00a0', ' ')
                .lines()
                .filter(line -> !line.isBlank())
                .map(String::stripTrailing)
                .toList();
        return lines.apply(given).equals(lines.apply(held));
    }

    static List<String> linesOf(String text) {
        return text.lines()
                .map(line -> line.replaceAll("[\\s\\u00a0]+", " ").strip())
                .filter(line -> !line.isEmpty())
                .toList();
    }

    static String bare(String text) {
        return SEPARATORS.matcher(text).replaceAll("");
    }

    /** Says how the two differ, and repeats neither. */
    static FieldOutcome difference(String given, String held) {
        String advice = "; check the field.";
        if (bare(given).equalsIgnoreCase(bare(held)) && !bare(given).equals(bare(held))) {
            return FieldOutcome.doubtful(Verdict.ALTERED, "The page changed the case of the text" + advice);
        } else if (held.contains(given) && amountsOf(held).isEmpty()) {
            return FieldOutcome.doubtful(Verdict.ALTERED, "The page changed the text by adding to it" + advice);
        }
        String how = given.startsWith(held)
                ? "changed the text, and shortened it to its first " + Texts.count(Texts.length(held), "character")
                : "changed the text from character " + (commonStart(given, held) + 1) + " on, and holds "
                        + Texts.count(Texts.length(held), "character");
        return FieldOutcome.doubtful(Verdict.DAMAGED, "The page " + how + advice);
    }

    static int commonStart(String one, String other) {
        int same = 0;
        while (same < Math.min(one.length(), other.length()) && one.charAt(same) == other.charAt(same)) {
            same++;
        }
        return same;
    }

    private static List<String> groupsOf(String text) {
        return SEPARATORS
                .splitAsStream(text)
                .filter(group -> !group.isEmpty())
                .map(group -> group.replaceFirst("^0+(?=.)", ""))
                .toList();
    }

    /** The numbers that the text may mean, with a point before its decimals and with a comma; the first comes first. */
    private static List<BigDecimal> amountsOf(String text) {
        String plain = UNITS.matcher(text).replaceAll("");
        return Stream.of(plain, plain.replace('.', '_').replace(',', '.').replace('_', ','))
                .filter(AMOUNT.asMatchPredicate())
                .map(amount -> new BigDecimal(amount.replace(",", "")))
                .toList();
    }
}
