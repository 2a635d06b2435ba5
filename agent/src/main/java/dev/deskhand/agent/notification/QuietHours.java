package dev.deskhand.agent.notification;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.text.Spelling;
import dev.deskhand.core.text.Texts;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The times at which notifications are dropped. They go by the clock on the wall in their zone. */
record QuietHours(ZoneId zone, List<Range> ranges) {
    private static final Pattern TIME = Pattern.compile("([01]?\\d|2[0-3]):([0-5]\\d)");
    private static final List<String> DAYS = List.of("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun");

    /**
     * From its start to just before its end, past midnight if need be; all day if they are equal.
     *
     * @param days tested against the day that it is, not the one on which the range began
     */
    record Range(LocalTime start, LocalTime end, Set<DayOfWeek> days) {
        boolean covers(ZonedDateTime moment) {
            boolean begun = !moment.toLocalTime().isBefore(start);
            boolean unfinished = moment.toLocalTime().isBefore(end);
            return days.contains(moment.getDayOfWeek())
                    && (start.isBefore(end) ? begun && unfinished : begun || unfinished);
        }
    }

    static QuietHours read(DocumentNode block, Environment environment, Consumer<DoctorFinding> report) {
        block.expectKeys(List.of("enabled", "timezone", "ranges"), report);
        List<Range> ranges = block.at("ranges").items(report).stream()
                .flatMap(range -> range(range, report).stream())
                .toList();
        if (block.at("enabled").absent() && !ranges.isEmpty()) {
            report.accept(block.limited("these quiet hours are off", "add \"enabled: true\""));
        }
        ZoneId zone = zone(block.at("timezone"), report)
                .or(() -> environment.get("TZ").flatMap(name -> named(name.replaceFirst("^:", ""))))
                .orElseGet(ZoneId::systemDefault);
        return new QuietHours(zone, block.at("enabled").flag(false, report) ? ranges : List.of());
    }

    boolean covers(Instant moment) {
        return ranges.stream().anyMatch(range -> range.covers(moment.atZone(zone)));
    }

    private static Optional<ZoneId> zone(DocumentNode written, Consumer<DoctorFinding> report) {
        Optional<String> name = written.text(report).map(String::strip);
        Optional<ZoneId> zone = name.flatMap(QuietHours::named).or(() -> name.flatMap(QuietHours::offset));
        if (name.isPresent() && zone.isEmpty()) {
            String near =
                    Spelling.nearest(name.get(), ZoneId.getAvailableZoneIds()).orElse("a name such as Europe/Lisbon");
            report.accept(written.broken(
                    "there is no time zone " + Texts.quote(name.get()) + ", so local time counts", "write " + near));
        }
        return zone;
    }

    private static Optional<ZoneId> named(String name) {
        return ZoneId.getAvailableZoneIds().stream()
                .filter(name::equalsIgnoreCase)
                .findFirst()
                .map(ZoneId::of);
    }

    /** Not for {@code TZ}, where the sign of {@code UTC+3} is the other way round. */
    private static Optional<ZoneId> offset(String name) {
        try {
            return Optional.of(ZoneId.of(name, ZoneId.SHORT_IDS));
        } catch (DateTimeException _) {
            return Optional.empty();
        }
    }

    private static Optional<Range> range(DocumentNode range, Consumer<DoctorFinding> report) {
        range.expectKeys(List.of("start", "end", "days"), report);
        Optional<LocalTime> start = time(range.at("start"), report);
        Optional<LocalTime> end = time(range.at("end"), report);
        List<DocumentNode> named = range.at("days").names(report);
        Set<DayOfWeek> days = named.isEmpty() ? EnumSet.allOf(DayOfWeek.class) : EnumSet.noneOf(DayOfWeek.class);
        for (DocumentNode day : named) {
            int index = DAYS.indexOf(day.text().orElseThrow());
            if (index < 0) {
                report.accept(day.broken(day.name() + " is no day", "write one of " + String.join(", ", DAYS)));
            } else {
                days.add(DayOfWeek.of(index + 1));
            }
        }
        return start.flatMap(from -> end.map(to -> new Range(from, to, days)));
    }

    private static Optional<LocalTime> time(DocumentNode written, Consumer<DoctorFinding> report) {
        Matcher time = TIME.matcher(written.text().orElse("").strip());
        if (!time.matches()) {
            report.accept(written.broken(
                    written.name() + " is not a time, so the range is skipped", "write one from 00:00 to 23:59"));
            return Optional.empty();
        }
        return Optional.of(LocalTime.of(Integer.parseInt(time.group(1)), Integer.parseInt(time.group(2))));
    }
}
