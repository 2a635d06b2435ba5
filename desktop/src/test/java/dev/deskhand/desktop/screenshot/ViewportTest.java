package dev.deskhand.desktop.screenshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.geometry.Size;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ViewportTest {
    @Test
    void aPixelMapsThroughANegativeOriginAndAFractionalScale() {
        var view = new Viewport(new Rect(-1920, -100, 1920, 1080), new Size(1280, 720));
        assertThat(view.toScreen(100, 60)).isEqualTo(new Point(-1770, -10));
    }

    @ParameterizedTest
    @CsvSource({"-0.1,0", "0,-1", "1280,0", "0,720"})
    void aPointOutsideTheImageIsRefused(double x, double y) {
        assertThatThrownBy(() -> new Viewport(new Rect(0, 0, 1920, 1080), new Size(1280, 720)).toScreen(x, y))
                .hasMessageContaining("outside the 1280x720");
    }

    @Property(seed = "1", tries = 300)
    void theLastPixelStaysInsideTheArea(
            @ForAll @IntRange(min = 1, max = 8000) int units, @ForAll @IntRange(min = 1, max = 8000) int pixels) {
        var area = new Rect(-50, 7, units, units);
        assertThat(area.contains(new Viewport(area, new Size(pixels, pixels)).toScreen(pixels - 0.01, pixels - 1)))
                .isTrue();
    }
}
