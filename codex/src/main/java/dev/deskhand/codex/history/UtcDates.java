package dev.deskhand.codex.history;

import dev.deskhand.codex.appserver.CodexThread;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Times as the tools read and print them, which is in UTC unless an offset is given. */
public final class UtcDates {
    private static final DateTimeFormatter SHOWN =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);

    private UtcDates() {}

    public static String show(Instant time) {
        return SHOWN.format(time);
    }

    /** The times between two bounds, both included. A bare date stands for the whole day. */
    public static Predicate<Instant> between(@Nullable String from, @Nullable String to) {
        Instant first = from == null ? Instant.MIN : parse("from_date", from, false);
        Instant last = to == null ? Instant.MAX : parse("to_date", to, true);
        return time -> !time.isBefore(first) && !time.isAfter(last);
    }

    static String span(CodexThread session) {
        Duration length = Duration.between(session.createdAt(), session.updatedAt());
        if (length.toHours() > 0) {
            return length.toHours() + "h " + length.toMinutesPart() + "m";
        }
        return (length.toMinutes() > 0 ? length.toMinutes() + "m " : "") + Math.max(0, length.toSecondsPart()) + "s";
    }

    private static Instant parse(String name, String text, boolean endOfDay) {
        String iso = text.toUpperCase(Locale.ROOT).replaceFirst(" ", "T");
        try {
            if (!iso.contains("T")) {
                Instant start = LocalDate.parse(iso).atStartOfDay().toInstant(ZoneOffset.UTC);
                return endOfDay ? start.plus(Duration.ofDays(1)).minusNanos(1) : start;
            }
            return iso.matches(".*T.*[-+Z].*")
                    ? OffsetDateTime.parse(iso).toInstant()
                    : LocalDateTime.parse(iso).toInstant(ZoneOffset.UTC);
        } catch (DateTimeException _) {
            throw Failure.invalid(
                    name + " " + Texts.quote(text, 40) + " is not an ISO 8601 date",
                    "write it like 2026-03-01 or 2026-03-01T14:30:00Z");
        }
    }
}
