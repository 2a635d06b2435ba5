package dev.deskhand.acceptance.drivers;

import static dev.deskhand.drivers.common.TestDesktop.fails;
import static dev.deskhand.drivers.common.TestDesktop.patiently;
import static dev.deskhand.drivers.common.TestDesktop.soon;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.InputAction;
import dev.deskhand.drivers.common.TestDesktop;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestDisplay;
import dev.deskhand.ui.geometry.Point;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class X11KeyboardIT {
    private static final String ASCII = range(' ', 95);
    private static final String MIXED = "Héllo ÄÖü ñ € привет Ёж αΩ 你好 😀 a/b ^`~";
    private static final String CHINESE = range(0x4E00, 300);

    private final ScratchUser scratch = new ScratchUser();
    private TestDisplay display;
    private TestDesktop hands;
    private ProbeWindow probe;

    @BeforeAll
    void start() {
        display = TestDisplay.start(scratch, TestDisplay.Option.NO_ACCESSIBILITY);
        hands = TestDrivers.on(scratch, display);
        probe = ProbeWindow.titled("Keys").start(display);
    }

    @BeforeEach
    void reset() {
        layout("us");
        hands.clear(probe);
    }

    @AfterAll
    void stop() {
        try (scratch) {
            hands.close();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"us", "de", "fr", "us -variant dvorak", "it", "us -variant intl", "ru"})
    void textIsExactOnEveryLayoutAndTheKeymapIsLeftAsItWas(String layout) {
        layout(layout);
        String before = keymap();

        hands.type(ASCII + "a\nb\tc" + MIXED);
        hands.type("e");

        probe.awaitText(ASCII + "a\nb\tc" + MIXED + "e");
        assertThat(keymap()).isEqualTo(before);
    }

    @Test
    void aFrozenManagerGetsNoKeysAndItsClickIsNoSuccess() {
        var frozen =
                TestDisplay.start(scratch, TestDisplay.Option.NO_ACCESSIBILITY, TestDisplay.Option.NO_WINDOW_MANAGER);
        ChildProcess manager = frozen.start("openbox", "--sm-disable", "--startup", "echo ready");
        assertThat(new BufferedReader(new InputStreamReader(manager.output(), US_ASCII))
                        .lines()
                        .anyMatch("ready"::equals))
                .isTrue();
        ProbeWindow target = ProbeWindow.titled("Waiting").start(frozen);
        try (TestDesktop theirs = TestDrivers.on(scratch, frozen)) {
            theirs.clear(target);
            String pid = String.valueOf(manager.pid());
            frozen.run("kill", "-STOP", pid);
            try {
                assertThat(fails(Code.FOCUS_REFUSED, () -> theirs.type("lost")).sent())
                        .isEqualTo(Failure.Sent.NOTHING);
                fails(
                        Code.EFFECT_UNKNOWN,
                        () -> theirs.send(
                                TestDesktop.click(theirs.window(target).bounds().center())));
            } finally {
                frozen.run("kill", "-CONT", pid);
            }
            theirs.type("kept");
            target.awaitText("kept");
        }
    }

    @Test
    void theSecondGroupStaysActiveWhileLatinTextAndShortcutsWork() {
        layout("us,ru -option grp:sclk_toggle");
        hands.press("ISO_Next_Group");
        String before = keymap();
        assertThat(display.run("xset", "q")).containsPattern("Group 2: +on");

        hands.type("a/b яё 你");
        probe.awaitText("a/b яё 你");
        hands.press("ctrl+a");
        hands.type("z");

        probe.awaitText("z");
        assertThat(display.run("xset", "q")).containsPattern("Group 2: +on");
        assertThat(keymap()).isEqualTo(before);
        hands.press("ISO_Next_Group");
    }

    @ParameterizedTest
    @CsvSource({"caps_lock, 38, A", "num_lock, 87, 1"})
    void aLockDoesNotChangeTheTextAndIsStillOnAfterwards(String lock, int keycode, String lockedMeaning) {
        hands.press(lock);
        try {
            hands.type("aB1" + MIXED);
            tapKeycode(keycode);

            probe.awaitText("aB1" + MIXED + lockedMeaning);
        } finally {
            hands.press(lock);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "ENTER, Return",
        "Esc, Escape",
        "ArrowDown, Down",
        "pgdn, Page_Down",
        "win, Super_L",
        "option, Alt_L",
        "right_shift, Shift_R",
        "kp_1, KP_1",
        "Control+A, ctrl+a",
        "ctrl++, ctrl+shift+plus",
        "shift+tab, shift+ISO_Left_Tab",
        "ctrl+é, ctrl+eacute",
        "F35, F35",
        "meta+x, meta+x"
    })
    void aNamePressesThatVeryKey(String name, String received) {
        hands.press(name);

        patiently()
                .untilAsserted(() -> assertThat(probe.events("key"))
                        .last()
                        .extracting(ProbeWindow.Event::chord)
                        .isEqualTo(received));
        assertThat(probe.events("key")).hasSize(received.split("\\+").length);
        probe.awaitEvents("keyup", probe.events("key").size());
    }

    @Test
    void whatCannotBeTypedIsNamedAndNothingIsPressed() {
        assertThat(fails(Code.INVALID_ARGUMENTS, () -> hands.press("ctrl+banana"))
                        .getMessage())
                .contains("banana", "page_down");
        assertThat(fails(Code.INVALID_ARGUMENTS, () -> hands.type("ab\u0007")).getMessage())
                .contains("U+0007");

        hands.type("x");
        probe.awaitText("x");
        assertThat(probe.events("key")).hasSize(1);
    }

    @Test
    void aHeldModifierStopsTypingInsteadOfMakingShortcuts() {
        display.run("xdotool", "keydown", "37");
        try {
            assertThat(fails(Code.NOT_ACTIONABLE, () -> hands.type("w")).sent()).isEqualTo(Failure.Sent.NOTHING);
            var click = new InputAction(TestDesktop.click(new Point(5, 5)), null, null);
            assertThat(fails(Code.NOT_ACTIONABLE, () -> hands.desktop().perform(click, soon()))
                            .sent())
                    .isEqualTo(Failure.Sent.NOTHING);
        } finally {
            display.run("xdotool", "keyup", "37");
        }

        assertThat(probe.awaitEvents("keyup", 1))
                .extracting(ProbeWindow.Event::name)
                .containsExactly("Control_L");
    }

    @Test
    void aCancelledTextSaysHowFarItGotAndGivesItsKeysBack() {
        String before = keymap();
        String text = CHINESE.repeat(200);
        var cancellation = new Cancellation();
        var typing = CompletableFuture.supplyAsync(
                () -> fails(
                        Code.CANCELLED,
                        () -> hands.desktop().input().send(new Gesture.Type(text), soon().cancelledBy(cancellation))),
                Thread::startVirtualThread);
        probe.awaitEvents("key", 50);

        cancellation.cancel();

        probe.awaitText(text.substring(0, (int) typing.join().details().get("characters_sent")));
        assertThat(typing.join().sent()).isEqualTo(Failure.Sent.SOMETHING);
        assertThat(keymap()).isEqualTo(before);
    }

    @Test
    void aProgramThatIsStoppedForAWhileStillGetsTheRightCharacters() {
        String pid = String.valueOf(probe.process().pid());
        display.run("kill", "-STOP", pid);
        var typing = CompletableFuture.runAsync(() -> hands.type(CHINESE), Thread::startVirtualThread);
        try {
            patiently().until(() -> keymap().contains("U4E00"));
        } finally {
            display.run("kill", "-CONT", pid);
        }
        typing.join();

        probe.awaitText(CHINESE);
    }

    @Test
    void chromiumGetsThreeHundredDifferentCharacters() {
        String page = "data:text/html,<title>empty</title><textarea autofocus onfocus=\"document.title='ready'\""
                + " oninput=\"document.title='='+this.value\"></textarea>";
        try (ChildProcess _ = display.start(
                "chromium",
                "--no-sandbox",
                "--no-first-run",
                "--disable-gpu",
                "--disable-background-networking",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--user-data-dir=" + scratch.root().resolve("chromium"),
                "--app=" + page)) {
            long window = hands.awaitWindow("ready").id();
            // Chromium discards input until it has painted a new page.
            patiently().until(() -> {
                hands.desktop().perform(new InputAction(new Gesture.Type("a"), window, null), soon());
                return hands.desktop().windows().get(window, soon()).title().startsWith("=");
            });
            String before = keymap();

            for (int round = 0; round < 4; round++) {
                String text = round + CHINESE + MIXED;
                hands.press("ctrl+a");
                hands.type(text);

                patiently()
                        .untilAsserted(() -> assertThat(hands.desktop()
                                        .windows()
                                        .get(window, soon())
                                        .title())
                                .isEqualTo("=" + text));
            }
            assertThat(keymap()).isEqualTo(before);
        }
    }

    @Test
    void xtermWhichAnswersNoPingsGetsThemToo() {
        Path received = scratch.root().resolve("received");
        try (ChildProcess _ = display.start("xterm", "-T", "Terminal", "-u8", "-e", "sh", "-c", "cat > " + received)) {
            long window = hands.awaitWindow("Terminal").id();

            hands.desktop().perform(new InputAction(new Gesture.Type(CHINESE + MIXED + "\n"), window, null), soon());

            patiently().untilAsserted(() -> assertThat(received).hasContent(CHINESE + MIXED + "\n"));
        }
    }

    private void layout(String arguments) {
        display.run(("setxkbmap -option  -layout " + arguments + (arguments.contains("variant") ? "" : " -variant "))
                .split(" ", -1));
    }

    private void tapKeycode(int keycode) {
        display.run("xdotool", "key", String.valueOf(keycode));
    }

    private String keymap() {
        // xkbcomp leaves out the keys that have no name, and those are among the ones that are borrowed.
        return display.run("xkbcomp", "-xkb", display.name(), "-") + display.run("xmodmap", "-pke");
    }

    private static String range(int first, int count) {
        return new String(IntStream.range(first, first + count).toArray(), 0, count);
    }
}
