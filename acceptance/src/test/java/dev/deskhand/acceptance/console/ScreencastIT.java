package dev.deskhand.acceptance.console;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.desktop.screencast.FrameChange;
import dev.deskhand.desktop.screencast.Screencast;
import dev.deskhand.desktop.screencast.ScreencastFrame;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestDisplay;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.ui.imaging.ImageCodec;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ScreencastIT {
    private final ScratchUser scratch = new ScratchUser();
    private final TestDisplay display = TestDisplay.start(scratch, TestDisplay.Option.NO_ACCESSIBILITY);
    private final AssembledProduct product = new AssembledProduct();

    @AfterAll
    void close() {
        product.close();
        display.close();
        scratch.close();
    }

    @Test
    void aWatcherIsToldThenFetchesAndTheLastToLeaveClearsTheFrame() {
        DesktopSession session = start("shapes");
        Screencast screencast = Screencast.of(session, new ImageCodec());
        var changes = new CopyOnWriteArrayList<FrameChange>();
        var _ = screencast.subscribe(changes::add);
        assertThat(screencast.fetch(null)).containsEntry("frame_seq", 0L).containsEntry("active", false);

        Cancellation.Registration first = screencast.start();
        Cancellation.Registration second = screencast.start();
        paint(screencast, "red", 0xFF0000);
        first.close();
        first.close();
        ScreencastFrame blue = paint(screencast, "blue", 0x0000FF);
        assertThat(screencast.fetch(blue.seq())).doesNotContainKey("frame").containsEntry("active", true);
        assertThat(screencast.fetch(blue.seq() - 1))
                .containsEntry(
                        "frame",
                        Base64.getEncoder().encodeToString(blue.picture().bytes()))
                .containsEntry("epoch", session.created().toEpochMilli());

        second.close();
        assertThat(screencast.frame()).isEmpty();
        assertThat(changes.subList(0, changes.size() - 1))
                .extracting(change -> change.frame().seq())
                .containsExactlyElementsOf(
                        LongStream.rangeClosed(1, blue.seq()).boxed().toList());
        assertThat(changes.getFirst().payload())
                .containsOnlyKeys(
                        "session_id", "epoch", "frame_seq", "change", "width", "height", "mime", "bytes", "timestamp")
                .containsAllEntriesOf(Map.of("change", "updated", "width", 1280, "mime", "image/jpeg"));
        assertThat(changes.getLast().payload())
                .containsAllEntriesOf(Map.of("change", "cleared", "frame_seq", blue.seq()))
                .doesNotContainKeys("mime", "bytes");
    }

    @Test
    void aWatchedSessionIsSparedFromIdleStopAndItsEndClearsTheFrame() {
        DesktopSession watched = start("watched");
        DesktopSession unwatched = start("unwatched");
        Screencast screencast = Screencast.of(watched, new ImageCodec());
        var _ = screencast.start();
        Path file = scratch.configure("computer:\n  idle_stop_ms: 1\n");
        patiently()
                .until(() -> !product.sessions().all().contains(unwatched)
                        && screencast.frame().isPresent());
        assertThat(product.sessions().all()).contains(watched);

        assertThat(file.toFile().delete()).isTrue();
        product.sessions().stop(watched.caller(), watched.id());
        assertThat(screencast.fetch(null)).doesNotContainKey("frame").containsEntry("active", false);
    }

    @Test
    void aLostDisplayClearsTheFrameAndItsReturnBringsOneBack() {
        Screencast screencast = Screencast.of(start("outage"), new ImageCodec());
        try (var _ = screencast.start()) {
            long before = paint(screencast, "red", 0xFF0000).seq();
            display.kill();
            patiently()
                    .until(() -> screencast.trouble().isPresent()
                            && screencast.frame().isEmpty());
            display.restart();
            assertThat(paint(screencast, "blue", 0x0000FF).seq()).isGreaterThan(before);
        }
    }

    private DesktopSession start(String caller) {
        ToolConnection connection = product.toolbox().connect(display.caller(caller));
        ToolClient.of(connection).ok("computer_start", "{}");
        return product.sessions().of(connection.caller()).getFirst();
    }

    /** Colours the background, and returns the frame that shows it. */
    private ScreencastFrame paint(Screencast screencast, String colour, int rgb) {
        display.run("xsetroot", "-solid", colour);
        return patiently()
                .until(
                        screencast::frame,
                        frame -> frame.map(shown ->
                                        ImageCodec.decode(shown.picture().bytes()))
                                .filter(pixels -> (pixels.rgb(5, 5) & 0x808080) == (rgb & 0x808080)
                                        && (pixels.rgb(1275, 795) & 0x808080) == (rgb & 0x808080))
                                .isPresent())
                .orElseThrow();
    }
}
