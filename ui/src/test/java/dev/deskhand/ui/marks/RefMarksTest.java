package dev.deskhand.ui.marks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.imaging.Raster;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RefMarksTest {
    private static List<Integer> pixels(Raster picture) {
        int width = picture.size().width();
        return IntStream.range(0, width * picture.size().height())
                .mapToObj(i -> picture.rgb(i % width, i / width))
                .toList();
    }

    private static Raster drawn(RefMarks.Mark... marks) {
        Raster picture = Raster.blank(new Size(120, 80));
        RefMarks.draw(picture, List.of(marks), 1);
        return picture;
    }

    private static long ink(Raster picture) {
        return pixels(picture).stream().filter(rgb -> rgb == 0xFFFFFF).count();
    }

    @Test
    void everyCharacterOfARefLooksDifferent() {
        assertThat(IntStream.range(0, 36)
                        .mapToObj(digit -> pixels(
                                drawn(new RefMarks.Mark(Integer.toString(digit, 36), new Rect(10, 10, 60, 30))))))
                .doesNotHaveDuplicates();
    }

    @Test
    void anAreaIsFramedAndItsInsideLeftAlone() {
        Raster picture = drawn(new RefMarks.Mark("e1", new Rect(10, 10, 60, 30)));
        assertThat(List.of(picture.rgb(10, 25), picture.rgb(69, 25), picture.rgb(20, 39)))
                .doesNotContain(0);
        assertThat(List.of(picture.rgb(9, 25), picture.rgb(20, 25), picture.rgb(70, 25)))
                .containsOnly(0);
    }

    @Test
    void labelsStayWholeAtTheEdgeAndOnTopOfEachOther() {
        long one = ink(drawn(new RefMarks.Mark("e8w", new Rect(40, 30, 60, 30))));
        var corner = new RefMarks.Mark("e8w", new Rect(-5, -5, 10, 10));
        var middle = new RefMarks.Mark("e8w", new Rect(40, 30, 60, 30));
        assertThat(ink(drawn(corner, middle, middle))).isEqualTo(3 * one);
    }
}
