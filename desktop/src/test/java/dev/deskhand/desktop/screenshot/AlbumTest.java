package dev.deskhand.desktop.screenshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.desktop.driver.Layout;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.imaging.ImageFormat;
import dev.deskhand.ui.imaging.Picture;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AlbumTest {
    private final AtomicReference<Instant> now = new AtomicReference<>(Instant.EPOCH);
    private final Album album = new Album(now::get);

    private String add() {
        var framing = new Framing(new Subject.Main(), new Rect(0, 0, 20, 20), new Layout(List.of(), null));
        return album.add(new Shot(framing, new Picture(ImageFormat.PNG, new Size(10, 10), new byte[0]), false));
    }

    @Test
    void anIdDiesAtTenMinutes() {
        String id = add();
        now.set(Instant.ofEpochMilli(599_999));
        assertThat(album.get(id).viewport().scaleX()).isEqualTo(0.5);
        now.set(Instant.ofEpochMilli(600_000));
        assertThatThrownBy(() -> album.get(id))
                .hasMessageContaining("stale_screenshot")
                .hasMessageContaining("ten minutes");
    }

    @Test
    void theSixtyFifthScreenshotEvictsTheFirst() {
        List<String> ids = Stream.generate(this::add).limit(65).toList();
        assertThat(album.get(ids.get(1))).isNotNull();
        assertThatThrownBy(() -> album.get(ids.getFirst())).hasMessageStartingWith("stale_screenshot");
    }
}
