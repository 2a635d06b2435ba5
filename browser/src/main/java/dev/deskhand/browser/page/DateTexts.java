package dev.deskhand.browser.page;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns a date or time, as HTML writes it, into what a page's own field expects. */
final class DateTexts {
    private static final Pattern ISO = Pattern.compile(
            "(?:(?<year>\\d{4})-(?<month>\\d\\d)(?:-(?<day>\\d\\d))?)?(?:(?:^|[T ])(?<hour>\\d\\d?):(?<minute>\\d\\d)(?::(?<second>\\d\\d))?)?");
    private static final Pattern HINT = Pattern.compile("(?i)(dd|mm|yyyy)([-./])(dd|mm)\\2(dd|yyyy)");
    private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");
    private static final Pattern PART = Pattern.compile("(?i)\\d+|[ap]m");

    private DateTexts() {}

    /** The day that a text like 2024-12-31 names. */
    static Optional<LocalDate> parse(String text) {
        try {
            return Optional.of(LocalDate.parse(text));
        } catch (DateTimeException _) {
            return Optional.empty();
        }
    }

    /** Whether the text has just the day's year, month and day, in any order, as a picker shows a date that it has understood. */
    static boolean names(String text, LocalDate day) {
        String month = day.getMonth().name().substring(0, 3);
        String numbered =
                text.toUpperCase(Locale.ROOT).replaceFirst("\\b" + month + "\\p{L}*", " " + day.getMonthValue() + " ");
        List<Integer> parts = NUMBER.matcher(numbered)
                .results()
                .map(part -> Integer.valueOf(part.group()))
                .sorted()
                .toList();
        return parts.equals(Stream.of(day.getYear(), day.getMonthValue(), day.getDayOfMonth())
                .sorted()
                .toList());
    }

    /** The text in the form that a placeholder like MM/DD/YYYY asks for; any other text stays as it is. */
    static String asHinted(String text, String placeholder) {
        if (!HINT.matcher(placeholder).matches() || parse(text).isEmpty()) {
            return text;
        }
        return placeholder
                .toLowerCase(Locale.ROOT)
                .replace("yyyy", text.substring(0, 4))
                .replace("mm", text.substring(5, 7))
                .replace("dd", text.substring(8));
    }

    /**
     * What goes into each section, from a text as HTML writes it or with its parts in the order of the sections.
     *
     * @param units such as {@code month} and {@code meridiem}
     */
    static Optional<List<String>> sections(String text, List<String> units) {
        Matcher iso = ISO.matcher(text.strip());
        if (text.isBlank() || !iso.matches()) {
            List<String> parts =
                    PART.matcher(text).results().map(MatchResult::group).toList();
            return parts.size() == units.size() ? Optional.of(parts) : Optional.empty();
        }
        if (iso.group("day") != null && parse(text.strip().substring(0, 10)).isEmpty()) {
            return Optional.empty();
        }
        Map<String, String> parts = new HashMap<>();
        iso.namedGroups().keySet().stream()
                .filter(unit -> iso.group(unit) != null)
                .forEach(unit -> parts.put(unit, iso.group(unit)));
        if (parts.containsKey("hour") && units.contains("meridiem")) {
            int hour = Integer.parseInt(iso.group("hour"));
            parts.put("meridiem", hour < 12 ? "AM" : "PM");
            parts.put("hour", hour > 23 ? "" + hour : "%02d".formatted((hour + 11) % 12 + 1));
        }
        if (parts.containsKey("minute") && units.contains("second")) {
            parts.putIfAbsent("second", "00");
        }
        var inOrder = new ArrayList<String>();
        units.stream().filter(parts::containsKey).forEach(unit -> inOrder.add(parts.get(unit)));
        return inOrder.size() == units.size() && parts.size() == units.size() ? Optional.of(inOrder) : Optional.empty();
    }
}
