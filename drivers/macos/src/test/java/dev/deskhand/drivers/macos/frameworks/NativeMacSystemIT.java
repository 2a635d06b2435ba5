package dev.deskhand.drivers.macos.frameworks;

import static dev.deskhand.drivers.common.TestDesktop.fails;
import static dev.deskhand.drivers.common.TestDesktop.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.failure.Code;
import dev.deskhand.drivers.macos.AxElement;
import dev.deskhand.drivers.macos.MacSystem;
import dev.deskhand.drivers.macos.MacSystem.Event;
import dev.deskhand.drivers.macos.MacSystem.KeyStroke;
import dev.deskhand.drivers.macos.MacSystem.ListedWindow;
import dev.deskhand.drivers.macos.MacSystem.Monitor;
import dev.deskhand.testkit.StandInLibrary;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.geometry.Size;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * The real bindings against {@code frameworks.c}. It shows what C receives, and not what macOS makes of that. The stand-in
 * stays loaded, so this cannot share a JVM with a test that needs the frameworks to be missing.
 */
class NativeMacSystemIT {
    private static final StandInLibrary FRAMEWORKS = new StandInLibrary(
            "/macos/frameworks.c",
            Stream.concat(
                            Stream.of(
                                            "CoreFoundation",
                                            "CoreGraphics",
                                            "ApplicationServices",
                                            "Carbon",
                                            "AppKit",
                                            "ScreenCaptureKit")
                                    .map(name -> "/System/Library/Frameworks/" + name + ".framework/" + name),
                            Stream.of("/usr/lib/libobjc.A.dylib", "/usr/lib/libSystem.B.dylib"))
                    .toList());
    private static final Monitor MAIN = new Monitor(0x8000_0005, new Rect(0, 0, 8, 6), new Size(16, 12), true);
    private static final Monitor LEFT = new Monitor(9, new Rect(-200, 10, 200, 150), new Size(200, 150), false);

    private final MacSystem mac = new NativeMacSystem();

    @AfterEach
    void everyObjectIsReleasedAndNothingElseHappened() {
        FRAMEWORKS.awaitAllReleased();
        assertThat(FRAMEWORKS.journal()).isEmpty();
    }

    @Test
    void permissionsAreReadAndAskedFor() {
        assertThat(List.of(mac.mayCapture(), mac.isTrusted(), mac.isLocked())).containsExactly(true, false, false);

        mac.askToCapture();
        mac.askToBeTrusted();

        assertThat(FRAMEWORKS.journal()).containsExactly("prompt for capture", "trust ax=1");
    }

    @Test
    void displaysAndWindowsAreListed() {
        assertThat(mac.monitors()).containsExactly(LEFT, MAIN);
        assertThat(mac.windows(true))
                .containsExactly(new ListedWindow(41, "", "Editor", 77, new Rect(-10, 30, 400, 300), 3, true));
        assertThat(FRAMEWORKS.journal()).containsExactly("windows 17 0");
    }

    @Test
    void aDisplayIsCapturedInItsPixels() {
        try (var capture = mac.capture(MAIN, soon())) {
            assertThat(capture.raster().rgb(3, 2)).isEqualTo(2 * 16 + 3);
            assertThat(FRAMEWORKS.objectsAlive()).isEqualTo(1);
        }

        assertThat(FRAMEWORKS.journal())
                .containsExactly(
                        "bitmap 16x12 bits 8 stride 64 info 0x2006",
                        "draw setWidth:16 setHeight:12 setShowsCursor:0 at 0,0 16x12");
    }

    @Test
    void aCaptureThatTheUserDeclinedIsAMissingPermission() {
        fails(Code.PERMISSION_DENIED, () -> mac.capture(LEFT, soon()));
    }

    @Test
    void eventsArriveWhole() {
        mac.post(
                List.of(
                        new Event.Mouse(3, new Point(-5, 7), 1, 2, 0x2_0000),
                        new Event.Wheel(-1, 1, 0),
                        new Event.Key(49, true, 0x10_0000, "é😀")),
                soon());

        assertThat(FRAMEWORKS.journal())
                .containsExactly(
                        "tap 0: mouse 3 at -5,7 button 1 field 1=2 flags 20000",
                        "tap 0: wheel units 1 count 2 by -1,1,0 flags 0",
                        "tap 0: key 49 down flags 100000 U+E9 U+D83D U+DE00");
    }

    @Test
    void thePointerTheKeysAndTheLayoutAreRead() {
        assertThat(mac.pointer()).isEqualTo(new Point(-12, 34));
        assertThat(mac.isDown(new KeyStroke(53, 0x4_0000))).isTrue();
        assertThat(mac.isDown(new KeyStroke(53, 0x2_0000))).isFalse();
        assertThat(mac.isDown(new KeyStroke(52, 0))).isFalse();
        assertThat(mac.layout(soon()))
                .isEqualTo(Map.of((int) 'a', new KeyStroke(12, 0), (int) '@', new KeyStroke(12, 0xA_0000)));
    }

    @Test
    void thePasteboardKeepsText() {
        assertThat(mac.pasteboardText(soon())).isEmpty();
        assertThat(mac.setPasteboardText("貼る 😀", soon())).isTrue();

        assertThat(mac.pasteboardText(soon())).contains("貼る 😀");
        assertThat(mac.pasteboardTypes(soon())).containsExactly("public.html");
        assertThat(FRAMEWORKS.journal()).containsExactly("clear", "paste as public.utf8-plain-text");
    }

    @Test
    void anElementIsRead() {
        AxElement program = mac.application(77);

        assertThat(program.attributes(List.of("AXTitle", "AXHelp", "AXEnabled", "AXValue", "AXPosition", "AXSize")))
                .isEqualTo(Map.of(
                        "AXTitle",
                        "Notes",
                        "AXEnabled",
                        true,
                        "AXValue",
                        0.5,
                        "AXPosition",
                        new Point(-3, 4),
                        "AXSize",
                        new Size(50, 60)));
        assertThat(program.children(1, 2))
                .containsExactly(mac.application(101), mac.application(102))
                .doesNotContain(program);
        assertThat(program.actions()).containsExactly("AXPress");
        assertThat(List.of(program.isSettable("AXValue"), program.isSettable("AXRole")))
                .containsExactly(true, false);
        assertThat(program.windowId()).isEqualTo(0xF000_0000L + 77);
        fails(Code.TIMEOUT, () -> mac.application(13).attribute("AXTitle"));
        assertThat(FRAMEWORKS.journal()).containsExactly("timeout 2");
    }

    @Test
    void anElementIsActedOn() {
        AxElement program = mac.application(77);

        Stream.of("text", 2.5, true, new Point(-1, 2), new Size(3, 4)).forEach(value -> program.set("AXValue", value));

        assertThat(program.perform("AXPress")).isEqualTo(-25206);
        assertThat(FRAMEWORKS.journal())
                .containsExactly(
                        "timeout 2",
                        "set AXValue to text",
                        "set AXValue to 2.5",
                        "set AXValue to true",
                        "set AXValue to point -1,2",
                        "set AXValue to size 3,4",
                        "perform AXPress");
    }
}
