package dev.deskhand.agent.notification;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.document.DocumentException;
import dev.deskhand.core.document.Documents;
import dev.deskhand.core.failure.DoctorFinding;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuietHoursTest {
    private static final int DAY = 24 * 60;

    private final List<DoctorFinding> findings = new ArrayList<>();

    private QuietHours read(String zone, String range) throws DocumentException {
        String yaml = "{enabled: true, timezone: '" + zone + "', ranges: [" + range + "]}";
        return QuietHours.read(
                Documents.yaml(Path.of("n.yaml"), yaml), new Environment(Map.of("TZ", "Asia/Tokyo")), findings::add);
    }

    private QuietHours between(String zone, int start, int end) throws DocumentException {
        return read(zone, "{start: '%d:%02d', end: '%02d:%02d'}".formatted(start / 60, start % 60, end / 60, end % 60));
    }

    /** The wall clock comes from the JDK's older calendar, and the rule from modular arithmetic. */
    @Property(seed = "9", tries = 1000)
    @SuppressWarnings("JavaUtilDate")
    void quietFollowsTheWallClockAroundEveryChangeOfOffset(
            @ForAll("zones") String zone,
            @ForAll @IntRange(max = 1400) int days,
            @ForAll @IntRange(min = -DAY, max = DAY) int minutesFromChange,
            @ForAll @IntRange(max = DAY - 1) int start,
            @ForAll @IntRange(min = 1, max = DAY) int length)
            throws DocumentException {
        Instant moment = ZoneId.of(zone)
                .getRules()
                .nextTransition(Instant.parse("2024-01-01T00:00:00Z").plusSeconds(days * 86_400L))
                .getInstant()
                .plusSeconds(minutesFromChange * 60L);
        Calendar wall = Calendar.getInstance(TimeZone.getTimeZone(zone));
        wall.setTime(Date.from(moment));
        int minute = wall.get(Calendar.HOUR_OF_DAY) * 60 + wall.get(Calendar.MINUTE);
        assertThat(between(zone, start, (start + length) % DAY).covers(moment))
                .isEqualTo(Math.floorMod(minute - start, DAY) < length);
    }

    @Property(seed = "9", tries = 300)
    void aRangeAndItsReverseShareOutEveryMoment(
            @ForAll("zones") String zone,
            @ForAll int seconds,
            @ForAll @IntRange(max = DAY - 1) int start,
            @ForAll @IntRange(min = 1, max = DAY - 1) int length)
            throws DocumentException {
        Instant moment = Instant.ofEpochSecond(seconds);
        int end = (start + length) % DAY;
        assertThat(between(zone, start, end).covers(moment))
                .isNotEqualTo(between(zone, end, start).covers(moment));
    }

    @Provide
    Arbitrary<String> zones() {
        return Arbitraries.of(
                "Europe/Lisbon", "America/New_York", "America/Santiago", "Australia/Lord_Howe", "Pacific/Chatham");
    }

    @ParameterizedTest
    @CsvSource({
        "2026-03-21,22:00,07:00,540",
        "2026-03-28,22:00,07:00,480",
        "2026-10-24,22:00,07:00,600",
        "2026-03-28,02:00,03:00,0",
        "2026-10-24,02:00,03:00,120"
    })
    void aNightIsAsLongAsItsClocksMakeIt(String day, String start, String end, int minutes) throws DocumentException {
        QuietHours hours = read("Europe/Berlin", "{start: '" + start + "', end: '" + end + "'}");
        Instant noon = Instant.parse(day + "T12:00:00Z");
        assertThat(IntStream.range(0, DAY).filter(i -> hours.covers(noon.plusSeconds(i * 60L))))
                .hasSize(minutes);
    }

    @Test
    void daysMeanTodayInTheZoneNotTheDayTheRangeBegan() throws DocumentException {
        QuietHours hours = read("Pacific/Auckland", "{start: '22:00', end: '6:00', days: [Fri]}");
        assertThat(hours.covers(Instant.parse("2026-07-03T23:59:59+12:00"))).isTrue();
        assertThat(hours.covers(Instant.parse("2026-07-04T00:00:00+12:00"))).isFalse();
        assertThat(hours.covers(Instant.parse("2026-07-03T01:00:00+12:00"))).isTrue();
    }

    @Test
    void aWrongZoneIsLocalTimeAndAWrongRangeIsSkipped() throws DocumentException {
        QuietHours hours = read("Europe/Berlinn", "{start: '24:00', end: '1:00'}, {start: '9:00', end: '10:00'}");
        assertThat(hours.covers(Instant.parse("2026-01-01T09:30:00+09:00"))).isTrue();
        assertThat(hours.covers(Instant.parse("2026-01-01T00:30:00+09:00"))).isFalse();
        assertThat(findings)
                .map(DoctorFinding::cure)
                .containsExactly("write one from 00:00 to 23:59", "write Europe/Berlin");
    }
}
