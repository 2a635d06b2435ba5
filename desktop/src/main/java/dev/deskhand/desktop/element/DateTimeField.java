package dev.deskhand.desktop.element;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.element.ElementActionResult.Way;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Fills a field that is made of parts, such as a browser's field for a date or a time, one part at a time. */
record DateTimeField(LiveElement live) {
    private static final int MOST_PARTS = 8;
    private static final int NOON = 12;
    private static final Pattern WORD = Pattern.compile("\\d+|\\p{L}[\\p{L}.]*");
    private static final Pattern ISO =
            Pattern.compile("(?:(?<year>\\d{4})-(?:W(?<week>\\d\\d)|(?<month>\\d\\d)(?:-(?<day>\\d\\d))?))?[T ]?"
                    + "(?:(?<hour>\\d\\d?):(?<minute>\\d\\d)(?::(?<second>\\d\\d))?)?");
    private static final String HALF = "am/pm";

    static boolean isOne(Element element) {
        List<Element> parts = partsOf(element);
        boolean container = element.role() == ElementRole.GROUP
                || element.role().isTextInput()
                || element.role() == ElementRole.UNKNOWN;
        return container
                && parts.size() <= MOST_PARTS
                && parts.stream()
                                .filter(part -> part.role() == ElementRole.SPIN_BUTTON)
                                .count()
                        >= 2
                && (element.is(ElementState.EDITABLE)
                        || parts.stream().allMatch(part -> kindOf(part).isPresent()));
    }

    ElementActionResult set(String text) {
        List<Element> parts = partsOf(live.element());
        List<String> values = text.isBlank() ? Collections.nCopies(parts.size(), "") : valuesFor(parts, text.strip());
        for (int index = 0; index < parts.size(); index++) {
            LiveElement part = live.other(parts.get(index));
            var input = new ElementInput(part);
            input.focus();
            if (values.get(index).isEmpty()) {
                input.press("backspace");
            } else {
                input.send(new Gesture.Type(
                        isNumber(values.get(index))
                                ? values.get(index)
                                : values.get(index).substring(0, 1)));
            }
            part.awaitProgram();
        }
        return new ActionReadBack(live, ElementAction.SET_VALUE)
                .verify(
                        Way.KEYS,
                        now -> partsOf(now).size() == values.size()
                                && IntStream.range(0, values.size())
                                        .allMatch(index -> shows(partsOf(now).get(index), values.get(index))),
                        () -> "it holds the value",
                        () -> "holds another date or time");
    }

    /** From the international form where the parts' names say which is which, and else in the order of the parts. */
    private List<String> valuesFor(List<Element> parts, String text) {
        Matcher iso = ISO.matcher(text);
        boolean known = parts.stream().allMatch(part -> kindOf(part).isPresent());
        List<String> values;
        if (iso.matches() && known) {
            boolean twelveHours = parts.stream().anyMatch(part -> kindOf(part).equals(Optional.of(HALF)));
            requireRealDay(iso);
            values = parts.stream()
                    .map(part -> valueOf(kindOf(part).orElseThrow(), iso, twelveHours))
                    .toList();
        } else {
            // The year of the international form would go into whichever part comes first.
            values = iso.matches()
                            && iso.group("year") != null
                            && !kindOf(parts.getFirst()).equals(Optional.of("year"))
                    ? List.of()
                    : WORD.matcher(text).results().map(MatchResult::group).toList();
        }
        if (values.size() != parts.size() || values.contains("")) {
            throw Failure.invalid(
                    live.label() + " has the parts " + MenuEntries.listed(parts) + ", and text does not fill them",
                    "give each in that order"
                            + (known ? ", or write it like 2027-03-09, 14:30 or 2027-03-09T14:30" : ""));
        }
        return values;
    }

    private static void requireRealDay(Matcher iso) {
        try {
            if (iso.group("day") != null) {
                var _ = LocalDate.of(
                        Integer.parseInt(iso.group("year")),
                        Integer.parseInt(iso.group("month")),
                        Integer.parseInt(iso.group("day")));
            }
        } catch (DateTimeException _) {
            throw Failure.invalid("the calendar has no such day", "write it as year-month-day");
        }
    }

    private static String valueOf(String kind, Matcher iso, boolean twelveHours) {
        String given =
                Objects.toString(iso.group(kind.equals(HALF) ? "hour" : kind), kind.equals("second") ? "00" : "");
        if (given.isEmpty() || !(kind.equals(HALF) || kind.equals("hour"))) {
            return given;
        }
        int hour = Integer.parseInt(given);
        if (kind.equals(HALF)) {
            return hour < NOON ? "AM" : "PM";
        }
        return String.format(Locale.ROOT, "%02d", twelveHours ? (hour + NOON - 1) % NOON + 1 : hour);
    }

    /** An empty part shows a placeholder, or nothing. */
    private static boolean shows(Element part, String value) {
        String shown = Objects.toString(part.value(), "").strip();
        if (value.isEmpty()) {
            return !shown.matches("\\d*[1-9]\\d*");
        } else if (isNumber(value)) {
            return ElementValues.sameQuantity(shown, value);
        }
        // Chromium gives the halves of the day as 1 and 2.
        return shown.regionMatches(true, 0, value, 0, 1) || shown.equals(value.equalsIgnoreCase("AM") ? "1" : "2");
    }

    private static boolean isNumber(String value) {
        return Character.isDigit(value.charAt(0));
    }

    private static Optional<String> kindOf(Element part) {
        String name = part.name().toLowerCase(Locale.ROOT);
        return Stream.of("year", "month", "week", "day", "hour", "minute", "second", HALF)
                .filter(name::startsWith)
                .findFirst()
                .or(() -> Optional.of("year")
                        .filter(_ -> String.valueOf(part.value()).matches("(\\p{L})\\1{3}|\\d{4}")));
    }

    private static List<Element> partsOf(Element field) {
        return field.stream()
                .skip(1)
                .filter(part -> part.role() == ElementRole.SPIN_BUTTON || part.role() == ElementRole.TEXT_FIELD)
                .toList();
    }
}
