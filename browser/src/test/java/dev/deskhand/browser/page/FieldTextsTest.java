package dev.deskhand.browser.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.NumericChars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class FieldTextsTest {
    @Test
    void aMaskMayChangeTheSeparators() {
        Map.of(
                        "4111-1111-1111", "4111 1111 1111",
                        "5551234567", "+1 (555) 123-4567",
                        "1234.5", "$1,234.50",
                        "1234.50", "1.234,5 €",
                        "12311990", "12/31/1990",
                        "3/9/2031", "03.09.2031",
                        "2031-03-09", "March 9, 2031",
                        "GB82 WEST 1234", "GB82WEST1234",
                        "", "(___) ___")
                .forEach((given, held) ->
                        assertThat(FieldTexts.agree(given, held)).as(given).isTrue());
    }

    @Test
    void butNotWhatTheTextMeans() {
        Map.of(
                        "12.5", "125",
                        "-5", "5",
                        "1250", "12.50",
                        "007", "7",
                        "1990-12-31", "19/90/1231",
                        "Ada King", "AdaKing",
                        "a.1@b.org", "a1@borg",
                        "Flat 1 2", "Flat 12",
                        "ab1", "AB1")
                .forEach((given, held) ->
                        assertThat(FieldTexts.agree(given, held)).as(given).isFalse());
    }

    @Property(seed = "1", tries = 200)
    void groupedDigitsAgreeUntilOneIsLost(
            @ForAll @NumericChars @StringLength(min = 2, max = 24) String digits,
            @ForAll @IntRange(min = 1, max = 5) int group) {
        String grouped = digits.replaceAll("\\d{" + group + "}(?=\\d)", "$0-");
        assertThat(FieldTexts.agree(digits, grouped)).isTrue();
        assertThat(FieldTexts.agree(digits + "7", grouped)).isFalse();
    }

    @Property(seed = "2", tries = 200)
    void anyTwoTextsCanBeComparedAndSplit(@ForAll String given, @ForAll String held) {
        assertThat(FieldTexts.agree(given, given)).isTrue();
        assertThat(FieldTexts.difference(given, held).remark()).startsWith("The page ");
        assertThat(DateTexts.sections(given, List.of("month", "day"))
                        .map(List::size)
                        .orElse(2))
                .isEqualTo(2);
    }

    @Property(seed = "3", tries = 200)
    void aMomentIsSpreadOverSectionsInTheirOrder(
            @ForAll @IntRange(max = 40_000) int days, @ForAll @IntRange(max = 23) int hour) {
        LocalDate day = LocalDate.ofEpochDay(days);
        List<String> parts = DateTexts.sections(
                        day + "T%02d:05".formatted(hour), List.of("day", "month", "year", "hour", "minute", "meridiem"))
                .orElseThrow();
        assertThat(parts.get(2) + "-" + parts.get(1) + "-" + parts.get(0)).isEqualTo(day.toString());
        assertThat(Integer.parseInt(parts.get(3)) % 12 + (parts.get(5).equals("PM") ? 12 : 0))
                .isEqualTo(hour);
        assertThat(DateTexts.asHinted(day.toString(), "DD.MM.YYYY")).isEqualTo(String.join(".", parts.subList(0, 3)));
    }
}
