package dev.deskhand.acceptance.drivers;

import static dev.deskhand.drivers.common.TestDesktop.fails;
import static dev.deskhand.drivers.common.TestDesktop.patiently;
import static dev.deskhand.drivers.common.TestDesktop.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.Screen;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.Windows.Change;
import dev.deskhand.drivers.common.TestDesktop;
import dev.deskhand.drivers.linux.wayland.WaylandDesktop;
import dev.deskhand.drivers.linux.wayland.wire.WaylandConnection;
import dev.deskhand.drivers.linux.wayland.wlroots.ForeignToplevelWindows;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestCompositor;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.tree.Element;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SwayContractIT extends ProbedDesktop
        implements WindowManagementContract,
                ClipboardContract,
                ElementsContract,
                AppLauncherContract,
                ScreenDamageContract {
    private static final Rect SCALED = new Rect(1400, 0, 800, 600);

    private TestCompositor sway;

    @Override
    protected TestDesktop open() {
        sway = TestCompositor.sway(scratch);
        return new TestDesktop(new WaylandDesktop(sway.environment(), soon()));
    }

    @Override
    public ProbeWindow start(ProbeWindow.Options options) {
        return sway.start(options).identify(hands.awaitWindow(options.title()).id());
    }

    @Override
    public List<Rect> monitors() {
        return List.of(new Rect(0, 0, 1280, 800), SCALED);
    }

    @Override
    public boolean honoursFixedSizes() {
        return false;
    }

    /** With no graphics card, sway paints the pointer into the picture. */
    @BeforeEach
    void parkThePointer() {
        hands.send(new Gesture.Move(new Point(600, 700)));
    }

    @Test
    void aScaledMonitorIsCapturedInItsOwnPixelsAndClickedInUnits() {
        hands.change(probe, new Change.Place(new Rect(1500, 100, 400, 300)));

        patiently().untilAsserted(() -> {
            try (var capture = hands.desktop().screen().capture(SCALED, soon())) {
                assertThat(capture.raster().size()).isEqualTo(new Size(1600, 1200));
                assertThat(capture.raster().rgb(300, 320)).isEqualTo(RED);
                assertThat(capture.raster().rgb(299, 319)).isEqualTo(0xFFFFFF);
            }
        });
        try (var both = hands.desktop().screen().capture(new Rect(0, 0, 2200, 800), soon())) {
            assertThat(both.raster().rgb(2 * 1555, 2 * 165)).isEqualTo(RED);
            assertThat(both.raster().rgb(2 * 900, 2 * 200)).isEqualTo(0x0000FF);
            assertThat(both.raster().rgb(2 * 1300, 2 * 200)).as("the gap").isZero();
        }
        hands.send(TestDesktop.click(new Point(1550, 160)));

        assertThat(probe.awaitEvents("press", 1).getFirst())
                .extracting(ProbeWindow.Event::x, ProbeWindow.Event::y)
                .containsExactly(50, 60);
        assertThat(hands.desktop().screen().displays(soon()))
                .extracting(Display::scale)
                .containsExactly(1.0, 2.0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"90", "180", "270", "flipped", "flipped-90"})
    void aTurnedMonitorIsCapturedUpright(String transform) {
        sway.swaymsg("output HEADLESS-1 transform " + transform);
        try {
            hands.change(probe, new Change.Place(HOME));

            patiently().until(() -> hands.rgb(HOME, 50, 60) == RED && hands.rgb(HOME, 49, 59) == 0xFFFFFF);
        } finally {
            sway.swaymsg("output HEADLESS-1 transform normal");
        }
    }

    @Test
    void moreDifferentCharactersThanAKeyboardHasKeysArriveInOrder() {
        String text = IntStream.range(0, 300)
                        .mapToObj(at -> Character.toString(0x4E00 + at))
                        .collect(Collectors.joining())
                + IntStream.rangeClosed(' ', '~').mapToObj(Character::toString).collect(Collectors.joining());

        hands.type(text);

        probe.awaitText(text);
    }

    @Test
    void whatCannotBePressedIsRefusedByName() {
        assertThat(fails(Code.INVALID_ARGUMENTS, () -> hands.type("a\u0007")).getMessage())
                .contains("U+0007");
        fails(Code.INVALID_ARGUMENTS, () -> hands.press("ctrl+banana"));
        fails(Code.NOT_SUPPORTED, () -> hands.press("capslock"));
        hands.press("f7");

        assertThat(probe.awaitEvents("key", 1))
                .extracting(ProbeWindow.Event::name)
                .containsExactly("F7");
    }

    @Test
    void elementsHaveTheirPlacesOnTheScreen() {
        ElementTree tree =
                hands.desktop().elements().read(TreeQuery.of(new ElementScope.InWindow(probe.windowId())), soon());

        assertThat(tree.root().flattened())
                .filteredOn(element -> element.name().equals("Probe text"))
                .extracting(Element::bounds)
                .containsExactly(new Rect(HOME.x(), HOME.y() + 240, 400, 60));
    }

    @Test
    void aPasswordManagersSecretIsNotRead() {
        try (ChildProcess owner =
                sway.start("wl-copy", "--foreground", "--type", "x-kde-passwordManagerHint", "secret")) {
            patiently()
                    .untilAsserted(() -> fails(
                            Code.PERMISSION_DENIED,
                            () -> hands.desktop().clipboard().read(soon())));
        }
    }

    @Test
    void aLongTextGoesThroughTheClipboard() {
        String text = "long 長い ".repeat(100_000);

        hands.desktop().clipboard().write(text, soon());

        assertThat(sway.run("wl-paste", "--no-newline")).isEqualTo(text);
        assertThat(hands.desktop().clipboard().read(soon())).contains(text);
    }

    @Test
    void theProtocolAloneListsAndFocusesWindows() throws IOException {
        try (var compositor =
                WaylandConnection.connect(Path.of(hands.desktop().describe().identity()), soon())) {
            var toplevels = new ForeignToplevelWindows(compositor);
            List<Window> windows = toplevels.list(soon()).windows();
            assertThat(windows).extracting(Window::title).containsExactly("Première 窓", "Other");

            toplevels.focus(windows.getLast().id(), soon());
            hands.press("f7");

            other.awaitEvents("key", 1);
            fails(Code.NOT_SUPPORTED, () -> toplevels.change(windows.getLast().id(), new Change.Place(HOME), soon()));
        }
    }

    @Test
    void aCompositorThatDiesIsAnErrorUntilItIsBack() {
        try (var user = new ScratchUser()) {
            var mortal = TestCompositor.sway(user);
            try (Desktop desktop = new WaylandDesktop(mortal.environment(), soon())) {
                Screen screen = desktop.screen();
                mortal.kill();
                fails(Code.DISPLAY_LOST, () -> screen.capture(HOME, soon()));

                mortal.startSway();

                assertThat(desktop.screen().displays(soon())).hasSize(2);
            }
        }
    }
}
