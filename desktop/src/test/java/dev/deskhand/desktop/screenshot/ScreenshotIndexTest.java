package dev.deskhand.desktop.screenshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.desktop.driver.ScreenLayout;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.imaging.EncodedPicture;
import dev.deskhand.ui.imaging.ImageFormat;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScreenshotIndexTest {
    private final AtomicReference<Instant> now = new AtomicReference<>(Instant.EPOCH);
    private final ScreenshotIndex index = new ScreenshotIndex(now::get);

    private String add() {
        var captured =
                new CaptureArea(new CaptureTarget.Main(), new Rect(0, 0, 20, 20), new ScreenLayout(List.of(), null));
        return index.add(new DesktopScreenshot(
                captured, new EncodedPicture(ImageFormat.PNG, new Size(10, 10), new byte[0]), false));
    }

    @Test
    void anIdDiesAtTenMinutes() {
        String id = add();
        now.set(Instant.ofEpochMilli(599_999));
        assertThat(index.get(id).viewport().scaleX()).isEqualTo(0.5);
        now.set(Instant.ofEpochMilli(600_000));
        assertThatThrownBy(() -> index.get(id))
                .hasMessageContaining("stale_screenshot")
                .hasMessageContaining("ten minutes");
    }

    @Test
    void theSixtyFifthScreenshotEvictsTheFirst() {
        List<String> ids = Stream.generate(this::add).limit(65).toList();
        assertThat(index.get(ids.get(1))).isNotNull();
        assertThatThrownBy(() -> index.get(ids.getFirst())).hasMessageStartingWith("stale_screenshot");
    }
}
