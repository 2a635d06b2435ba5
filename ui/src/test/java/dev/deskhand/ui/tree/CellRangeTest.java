package dev.deskhand.ui.tree;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class CellRangeTest {
    @Test
    void rangesAreReadAsASpreadsheetWritesThem() {
        assertThat(CellRange.parse("b2")).isEqualTo(new CellRange(1, 1, 1, 1));
        assertThat(CellRange.parse("$AA$10:Z1")).isEqualTo(new CellRange(0, 25, 10, 2));
        assertThat(CellRange.parse("B:D").within(7, 99)).isEqualTo(new CellRange(0, 1, 7, 3));
        assertThat(CellRange.parse("5:9").within(99, 4)).isEqualTo(new CellRange(4, 0, 5, 4));
        assertThat(CellRange.parse("C5").within(2, 2).isEmpty()).isTrue();
        assertThat(CellRange.inName("Cell AB12 (comment)")).contains(CellRange.cell(11, 27));
    }

    @Property(seed = "3", tries = 300)
    void whatIsWrittenIsReadBack(
            @ForAll @IntRange(max = 2_000_000) int row,
            @ForAll @IntRange(max = 16_000) int column,
            @ForAll @IntRange(min = 1, max = 999) int rows,
            @ForAll @IntRange(min = 1, max = 999) int columns) {
        var range = new CellRange(row, column, rows, columns);

        assertThat(CellRange.parse(range.toString())).isEqualTo(range);
    }

    @Property(seed = "3", tries = 500)
    void anyTextIsARangeOrIsRefused(
            @ForAll @Chars({'A', 'z', '0', '9', ':', '$', ' '}) @StringLength(max = 12) String text) {
        try {
            assertThat(CellRange.parse(text).isEmpty()).isFalse();
        } catch (Failure refusal) {
            assertThat(refusal.code()).isEqualTo(Code.INVALID_ARGUMENTS);
        }
    }
}
