package dev.deskhand.acceptance.drivers;

import static dev.deskhand.drivers.common.TestDesktop.fails;
import static dev.deskhand.drivers.common.TestDesktop.patiently;
import static dev.deskhand.drivers.common.TestDesktop.soon;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.AppLauncher;
import dev.deskhand.desktop.driver.Clipboard;
import dev.deskhand.desktop.driver.DesktopDrivers;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.InputAction;
import dev.deskhand.desktop.driver.ScreenLayout;
import dev.deskhand.desktop.driver.Windows;
import dev.deskhand.drivers.common.TestDesktop;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestDisplay;
import dev.deskhand.testkit.TestDisplay.Option;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Servers that are absent, odd, changing or dying. */
class X11ServerIT {
    private static final Rect SCREEN = new Rect(0, 0, 1280, 800);

    private final ScratchUser scratch = new ScratchUser();
    private TestDisplay display;
    private TestDesktop hands;

    @AfterEach
    void stop() {
        try (scratch) {
            Optional.ofNullable(hands).ifPresent(TestDesktop::close);
        }
    }

    @Test
    void eachReasonForHavingNoDesktopIsNamed() {
        start();
        Environment login = display.environment();

        assertThat(refusal(Code.NO_DISPLAY, login.without("DISPLAY"))).contains("DISPLAY is not set");
        assertThat(refusal(Code.NO_DISPLAY, login.with("DISPLAY", "zero"))).contains("zero");
        assertThat(refusal(Code.NO_DISPLAY, login.with("DISPLAY", display.name() + ".3")))
                .contains("screen 3");
        assertThat(refusal(Code.PERMISSION_DENIED, login.without("XAUTHORITY"))).contains("XAUTHORITY");
        display.kill();
        assertThat(refusal(Code.NO_DISPLAY, login)).contains(display.name());
    }

    @Test
    void aServerThatDiesInMidCallIsReportedAndItsSuccessorIsUsed() {
        start();
        ProbeWindow first = ProbeWindow.titled("First").start(display);
        Point from = hands.window(first).bounds().center();
        var drag = new Gesture.Drag(from, new Point(9, 9), Gesture.Button.LEFT, Duration.ofSeconds(50), List.of());
        var dragging = CompletableFuture.runAsync(
                () -> fails(Code.DISPLAY_LOST, () -> hands.send(drag)), Thread::startVirtualThread);
        first.awaitEvents("press", 1);

        display.kill();
        dragging.join();
        fails(Code.DISPLAY_LOST, () -> hands.rgb(SCREEN, 0, 0));
        display.restart();

        ProbeWindow second = ProbeWindow.titled("Second").start(display);
        hands.desktop().perform(new InputAction(new Gesture.Type("back 你"), second.windowId(), null), soon());
        second.awaitText("back 你");
    }

    @Test
    void aStoppedServerGivesATimeoutAndWorksOnceItGoesOn() {
        start();
        String pid = String.valueOf(display.server().pid());
        display.run("kill", "-STOP", pid);
        try {
            fails(Code.TIMEOUT, () -> hands.desktop().screen().capture(SCREEN, briefly()));
            fails(Code.TIMEOUT, () -> hands.desktop().input().send(TestDesktop.click(new Point(5, 5)), briefly()));
            fails(
                    Code.TIMEOUT,
                    () -> TestDrivers.drivers(scratch)
                            .open(new DesktopDrivers.Request.Native(), display.caller("b"), briefly()));
        } finally {
            display.run("kill", "-CONT", pid);
        }

        display.run("xsetroot", "-solid", "#123456");
        assertThat(hands.rgb(SCREEN, 1279, 799)).isEqualTo(0x123456);
    }

    @Test
    void aBareServerStillGivesPicturesAndSaysWhatItLacks() {
        start(Option.NO_SHARED_MEMORY, Option.NO_XTEST, Option.NO_WINDOW_MANAGER);
        display.run("xsetroot", "-solid", "#123456");
        ProbeWindow probe = ProbeWindow.titled("Bare")
                .at(800, 450)
                .target("dot", 50, 60, 10, 0xFF0000)
                .start(display);

        assertThat(hands.rgb(SCREEN, 1279, 799)).isEqualTo(0x123456);
        patiently().until(() -> hands.rgb(SCREEN, 850, 510) == 0xFF0000);
        hands.desktop().windows().focus(probe.windowId(), soon());
        probe.awaitEvents("focus", 1);
        assertThat(fails(Code.NOT_SUPPORTED, () -> hands.type("a")).getMessage())
                .contains("XTEST");
        assertThat(TestDrivers.drivers(scratch).diagnose(display.caller("a"), soon()))
                .filteredOn(finding -> finding.level() != DoctorFinding.Level.OK)
                .extracting(DoctorFinding::subject)
                .contains("window manager", "XTEST", "shared memory")
                .doesNotContain("display", "sandbox");
    }

    @Test
    void capturesReuseOneSharedBuffer() throws IOException {
        start();
        hands.rgb(SCREEN, 0, 0);
        long before = sharedBuffers();

        for (int count = 0; count < 200; count++) {
            hands.rgb(SCREEN, 0, 0);
        }

        assertThat(sharedBuffers()).isEqualTo(before).isEqualTo(1);
    }

    @Test
    void monitorsAreReadAfreshAndAGapIsRefused() {
        start();
        ScreenLayout seen = ScreenLayout.of(hands.desktop(), null, soon());

        display.run("xrandr", "--setmonitor", "L", "500/130x400/100+0+100", "screen");
        display.run("xrandr", "--setmonitor", "*R", "680/180x800/210+600+0", "none");

        assertThat(hands.desktop().screen().displays(soon()))
                .extracting(monitor -> monitor.name() + " " + monitor.bounds() + " " + monitor.primary())
                .containsExactlyInAnyOrder("L 500x400 at (0, 100) false", "R 680x800 at (600, 0) true");
        fails(
                Code.STALE_SCREENSHOT,
                () -> hands.desktop()
                        .perform(new InputAction(TestDesktop.click(new Point(700, 9)), null, seen), soon()));
        fails(
                Code.INVALID_ARGUMENTS,
                () -> hands.desktop()
                        .perform(new InputAction(TestDesktop.click(new Point(550, 200)), null, null), soon()));
    }

    @Test
    void theShadowThatAWindowDeclaresIsNoPartOfItsBounds() {
        start();
        ProbeWindow probe = ProbeWindow.titled("Own")
                .ownDecorations()
                .at(200, 200)
                .target("dot", 50, 60, 10, 0xFF0000)
                .start(display);
        Rect whole = hands.window(probe).bounds();

        // GTK declares one only under a compositing manager, which openbox is not.
        display.run(
                "xprop",
                "-id",
                String.valueOf(probe.windowId()),
                "-f",
                "_GTK_FRAME_EXTENTS",
                "32c",
                "-set",
                "_GTK_FRAME_EXTENTS",
                "20,22,10,30");

        Rect bounds = hands.window(probe).bounds();
        assertThat(bounds).isEqualTo(new Rect(whole.x() + 20, whole.y() + 10, whole.w() - 42, whole.h() - 40));
        Point dot = new Point(probe.drawn().screenX() + 50, probe.drawn().screenY() + 60).minus(bounds.origin());
        patiently().until(() -> hands.rgb(bounds, dot.x(), dot.y()) == 0xFF0000);
        hands.send(TestDesktop.click(bounds.origin().plus(dot)));
        assertThat(probe.awaitEvents("press", 1).getFirst().target()).isEqualTo("dot");
        var place = new Rect(300, 100, 500, 400);
        assertThat(hands.change(probe, new Windows.Change.Place(place))
                        .orElseThrow()
                        .bounds())
                .isEqualTo(place);
    }

    @Test
    void aLeftHandedMouseStillGivesTheButtonThatWasAskedFor() {
        start();
        ProbeWindow probe = ProbeWindow.titled("Hand").start(display);
        hands.send(new Gesture.Move(new Point(1, 1)));
        display.run("xmodmap", "-e", "pointer = 3 2 1");

        hands.send(TestDesktop.click(hands.window(probe).bounds().center()));

        assertThat(probe.awaitEvents("press", 1).getFirst().name()).isEqualTo("left");
    }

    @Test
    void largeClipboardTextTravelsBothWaysAndSecretsAreNotRead() {
        start();
        Clipboard clipboard = hands.desktop().clipboard();
        assertThat(clipboard.read(soon())).isEmpty();
        String large = "línea 行 😀\n".repeat(200_000);

        clipboard.write(large, soon());
        assertThat(display.run("xclip", "-o", "-selection", "clipboard").equals(large))
                .isTrue();
        assertThat(display.run("xclip", "-o", "-selection", "clipboard", "-t", "TARGETS"))
                .contains("UTF8_STRING");

        String file =
                ScratchUser.write(scratch.root().resolve("copied"), large + "!").toString();
        display.start("xclip", "-quiet", "-selection", "clipboard", file);
        patiently().until(() -> clipboard.read(soon()).equals(Optional.of(large + "!")));

        display.start("xclip", "-quiet", "-selection", "clipboard", "-t", "x-kde-passwordManagerHint", file);
        patiently().untilAsserted(() -> fails(Code.PERMISSION_DENIED, () -> clipboard.read(soon())));
    }

    @Test
    void anApplicationIsStartedWithoutAShellAndOutlivesItsSession() {
        start();
        Path arguments = scratch.root().resolve("arguments");
        Path script = ScratchUser.write(
                scratch.root().resolve("app.sh"), "printf '%s|' \"$@\" > " + arguments + "; exec sleep 120");
        ScratchUser.write(
                scratch.home().resolve(".local/share/applications/org.example.notes.desktop"),
                "[Desktop Entry]\nType=Application\nName=My Notes\nExec=sh " + script + " \"two words\" $HOME;id %U\n");
        AppLauncher launcher = hands.desktop().launcher();

        ProcessHandle started =
                ProcessHandle.of(launcher.application("my notes", soon()).pid()).orElseThrow();
        try {
            patiently().untilAsserted(() -> assertThat(arguments).content(UTF_8).isEqualTo("two words|$HOME;id|"));
            fails(Code.PERMISSION_DENIED, () -> launcher.command(List.of("true"), soon()));
            hands.close();
            scratch.children().close();
            assertThat(started.isAlive()).isTrue();
        } finally {
            started.destroyForcibly();
        }
    }

    private void start(Option... options) {
        display = TestDisplay.start(
                scratch,
                Stream.concat(Stream.of(options), Stream.of(Option.NO_ACCESSIBILITY))
                        .toArray(Option[]::new));
        hands = TestDrivers.on(scratch, display);
    }

    private String refusal(Code code, Environment environment) {
        Caller caller = Caller.of("other", scratch.workspace(), environment);
        return fails(code, () -> TestDrivers.drivers(scratch).open(new DesktopDrivers.Request.Native(), caller, soon()))
                .getMessage();
    }

    private long sharedBuffers() throws IOException {
        return Files.readAllLines(Path.of("/proc/" + display.server().pid() + "/maps")).stream()
                .filter(line -> line.contains("memfd:deskhand"))
                .count();
    }

    private static Deadline briefly() {
        return Deadline.after(Duration.ofMillis(200));
    }
}
