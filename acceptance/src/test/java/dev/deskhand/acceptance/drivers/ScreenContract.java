package dev.deskhand.acceptance.drivers;

import static dev.deskhand.drivers.common.TestDesktop.patiently;
import static dev.deskhand.drivers.common.TestDesktop.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.desktop.driver.Display;
import dev.deskhand.drivers.common.TestDesktop;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a desktop must show. */
public interface ScreenContract extends CapabilityContract {
    @Test
    default void itHasMonitorsOfTheRightSizes() {
        List<Display> displays = desktop().screen().displays(soon());

        assertThat(displays).extracting(Display::bounds).containsExactlyInAnyOrderElementsOf(monitors());
        assertThat(displays)
                .filteredOn(Display::primary)
                .extracting(Display::bounds)
                .containsExactly(monitors().getFirst());
    }

    @Test
    default void aWindowsPictureAndAClickShareOneOrigin() {
        Rect bounds = boundsOf(probe());
        patiently().until(() -> hands().rgb(bounds, 50, 60) == RED);
        assertThat(hands().rgb(bounds, 49, 59)).isEqualTo(0xFFFFFF);

        hands().send(TestDesktop.click(bounds.origin().plus(new Point(50, 60))));

        assertThat(probe().awaitEvents("press", 1).getFirst())
                .extracting(ProbeWindow.Event::x, ProbeWindow.Event::y, ProbeWindow.Event::target)
                .containsExactly(50, 60, "dot");
    }

    @Test
    default void whatLiesOutsideTheScreenIsBlackAndLeasesDoNotShareMemory() {
        var wide = new Rect(-20, -10, 1400, 900);
        patiently().until(() -> hands().rgb(wide, DOT.x() + 20, DOT.y() + 10) == RED);
        assertThat(hands().rgb(wide, 0, 0)).isZero();

        try (var held = desktop().screen().capture(HOME, soon())) {
            hands().rgb(boundsOf(other()), 55, 65);
            assertThat(held.raster().rgb(55, 65)).isEqualTo(RED);
        }
    }
}
