package dev.deskhand.drivers.common;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.ScreenCapture;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.Windows;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.imaging.Raster;
import dev.deskhand.ui.keys.KeyChord;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Short ways for tests to work a desktop. */
public record TestDesktop(Desktop desktop) implements AutoCloseable {
    public static Deadline soon() {
        return Deadline.after(Duration.ofSeconds(60));
    }

    public static ConditionFactory patiently() {
        return Awaitility.await()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofSeconds(60));
    }

    public static Failure fails(Code code, ThrowingCallable call) {
        Failure failure = catchThrowableOfType(Failure.class, call);
        assertThat(failure).as("a failure").isNotNull();
        assertThat(failure.code()).as(failure.getMessage()).isEqualTo(code);
        return failure;
    }

    public void send(Gesture gesture) {
        desktop.input().send(gesture, soon());
    }

    public void type(String text) {
        send(new Gesture.Type(text));
    }

    public void press(String... keys) {
        send(new Gesture.Press(KeyChord.parse(List.of(keys))));
    }

    public static Gesture click(Point at) {
        return new Gesture.Click(at, Gesture.Button.LEFT, 1, List.of());
    }

    public Window window(ProbeWindow probe) {
        return desktop.windows().get(probe.windowId(), soon());
    }

    public Window awaitWindow(String title) {
        return patiently()
                .until(
                        () -> desktop.windows().list(soon()).windows().stream()
                                .filter(window -> window.title().contains(title))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
    }

    public Optional<Window> change(ProbeWindow probe, Windows.Change change) {
        return desktop.windows().change(probe.windowId(), change, soon());
    }

    /** Focuses the probe and empties its text. */
    public void clear(ProbeWindow probe) {
        desktop.windows().focus(probe.windowId(), soon());
        empty(probe);
    }

    /** Empties the text of the probe, which has the focus. */
    public void empty(ProbeWindow probe) {
        type("?");
        patiently().until(() -> probe.text().endsWith("?"));
        press("ctrl+a");
        press("backspace");
        probe.awaitText("");
        patiently().until(() -> probe.events("keyup").getLast().name().equals("BackSpace"));
        probe.forget();
    }

    public int rgb(Rect area, int x, int y) {
        try (ScreenCapture capture = desktop.screen().capture(area, soon())) {
            Raster raster = capture.raster();
            assertThat(raster.size()).isEqualTo(area.size());
            return raster.rgb(x, y);
        }
    }

    @Override
    public void close() {
        desktop.close();
    }
}
