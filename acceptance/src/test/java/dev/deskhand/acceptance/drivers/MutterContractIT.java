package dev.deskhand.acceptance.drivers;

import static dev.deskhand.drivers.common.TestDesktop.fails;
import static dev.deskhand.drivers.common.TestDesktop.patiently;
import static dev.deskhand.drivers.common.TestDesktop.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.DesktopDrivers;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.driver.Elements.Verb;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.InputAction;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.Windows;
import dev.deskhand.desktop.driver.Windows.Change;
import dev.deskhand.drivers.common.TestDesktop;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestCompositor;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.keys.NamedKey;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** GNOME tells no window's place or state, so windows are placed by dragging, and tests of that expect a refusal. */
@Tag("heavy")
class MutterContractIT extends ProbedDesktop
        implements WindowManagementContract,
                ClipboardContract,
                ElementsContract,
                AppLauncherContract,
                ScreenDamageContract,
                SystemPermissionsContract {
    private TestCompositor mutter;

    @Override
    protected TestDesktop open() {
        mutter = TestCompositor.mutter(scratch, 1);
        var user = new TestDesktop(connect());
        assertThat(user.desktop().permissions().orElseThrow().check(soon()).input())
                .isFalse();
        agree(user);
        return user;
    }

    @Override
    public ProbeWindow start(ProbeWindow.Options options) {
        ProbeWindow started = mutter.start(options);
        boolean first = probe == null;
        Point goal = first ? HOME.origin().plus(new Point(50, 60)) : AWAY.origin();
        patiently().pollInterval(Duration.ofMillis(300)).until(() -> {
            Optional<Point> found = locate(hands, first ? RED : 0x0000FF);
            var inside = new Point(5, 5);
            found.filter(at -> !at.equals(goal))
                    .ifPresent(at -> hands.send(new Gesture.Drag(
                            at.plus(inside),
                            goal.plus(inside),
                            Gesture.Button.LEFT,
                            Duration.ofMillis(300),
                            List.of(NamedKey.META))));
            return found.equals(Optional.of(goal));
        });
        return started.identify(hands.awaitWindow(options.title()).id());
    }

    @Override
    protected void arrange() {
        probe.forget();
        hands.send(TestDesktop.click(HOME.origin().plus(new Point(300, 20))));
        probe.awaitEvents("release", 1);
    }

    @Override
    public Rect boundsOf(ProbeWindow program) {
        return program.equals(probe) ? HOME : AWAY;
    }

    @Test
    @Override
    public void windowsAreListedTopmostFirstWithTheHostsProcessIds() {
        List<Window> windows = windows().list(soon()).windows();

        assertThat(windows)
                .extracting(
                        Window::title,
                        Window::focused,
                        window -> window.bounds().hasArea())
                .containsExactly(tuple("Première 窓", true, false), tuple("Other", false, false));
        assertOwnedByProbe(windows.getFirst());
        fails(Code.NO_SUCH_WINDOW, () -> windows().get(probe.windowId() + (1L << 32), soon()));
    }

    @Test
    @Override
    public void aCoveredWindowIsRaisedFirstAndTheCoverGetsNothing() {
        try (ProbeWindow cover = show(ProbeWindow.titled("Cover").size(1200, 700))) {
            hands.desktop().perform(new InputAction(TestDesktop.click(DOT), probe.windowId(), null), soon());
            windows().focus(cover.windowId(), soon());
            hands.desktop().perform(new InputAction(new Gesture.Type("mine"), probe.windowId(), null), soon());

            probe.awaitText("mine");
            assertThat(probe.events("press"))
                    .extracting(ProbeWindow.Event::target)
                    .containsExactly("dot");
            assertThat(cover.events("press")).isEmpty();
            assertThat(List.of(cover.text(), other.text())).containsOnly("");
            assertThat(cover.events("key")).extracting(ProbeWindow.Event::name).doesNotContain("Escape", "m");
        }
        patiently().until(() -> windows().list(soon()).windows().size() == 2);
    }

    @Test
    @Override
    public void aWindowIsMinimisedMaximisedAndBroughtBack() {
        fails(Code.NOT_SUPPORTED, () -> hands.change(probe, Change.State.MINIMIZE));
        fails(Code.NOT_SUPPORTED, () -> hands.change(probe, Change.State.MAXIMIZE));
    }

    @Test
    @Override
    public void aRefusedSizeIsReportedAsItIsAndAClosedWindowIsGone() {
        CompletableFuture<?> change = windows().nextChange(soon());
        ProbeWindow third = show(ProbeWindow.titled("Third"));
        assertThat(soon().completes(change)).isTrue();
        fails(Code.NOT_SUPPORTED, () -> hands.change(third, new Change.Place(HOME)));
        windows().focus(other.windowId(), soon());

        hands.change(third, Change.State.CLOSE);

        assertThat(soon().completes(third.process().exit())).isTrue();
        patiently()
                .untilAsserted(() -> assertThat(windows().list(soon()).windows())
                        .extracting(Window::title)
                        .containsOnly("Première 窓", "Other"));
    }

    @Test
    void aFrozenProgramsWindowDoesNotPassForClosed() {
        String pid = Long.toString(other.process().pid());
        mutter.run("sh", "-c", "kill -STOP " + pid);
        try {
            assertThat(windows().list(soon()).windows())
                    .extracting(Window::title)
                    .contains("Other");
        } finally {
            mutter.run("sh", "-c", "kill -CONT " + pid);
        }
    }

    @Test
    void elementsAreFoundByTheirWindow() {
        ElementTree tree =
                hands.desktop().elements().read(TreeQuery.of(new ElementScope.InWindow(other.windowId())), soon());

        assertThat(tree.root().children()).extracting(Element::name).containsExactly("Other");
    }

    @Test
    void aLongTextGoesThroughTheClipboardAndASecretDoesNot() {
        String text = "long 長い ".repeat(100_000);

        hands.desktop().clipboard().write(text, soon());

        assertThat(mutter.run("wl-paste", "--no-newline")).isEqualTo(text);
        assertThat(hands.desktop().clipboard().read(soon())).contains(text);
        // It borrows the focus too, so it must have the clipboard before we ask.
        try (var owner = mutter.start(
                "sh", "-c", "wl-copy --type x-kde-passwordManagerHint secret && echo copied && exec sleep infinity")) {
            assertThat(ScratchUser.firstLine(owner)).isEqualTo("copied");
            fails(Code.PERMISSION_DENIED, () -> hands.desktop().clipboard().read(soon()));
        }
    }

    @Test
    @Override
    public void mixedScriptsArriveExactly() {
        String ascii =
                IntStream.rangeClosed(' ', '~').mapToObj(Character::toString).collect(Collectors.joining());
        hands.type(ascii + "\r\n\tx");
        probe.awaitText(ascii + "\n\tx");
        hands.press("ctrl+a");

        hands.type("Héllo привет 你好 😀 e\u0301 ÄäßΩ\r\nx");
        assertThat(fails(Code.NOT_SUPPORTED, () -> hands.type("a\té")).getMessage())
                .contains("U+00E9");
        hands.type("y");
        hands.type("é");

        probe.awaitText("Héllo привет 你好 😀 e\u0301 ÄäßΩ\nxyé");
    }

    @Test
    void withoutConsentOnlyElementsWorkAndTheUserIsNotAskedAgain() {
        try (Desktop desktop = connect()) {
            Failure waiting = fails(
                    Code.PERMISSION_DENIED,
                    () -> desktop.screen().capture(HOME, Deadline.after(Duration.ofSeconds(1))));
            assertThat(waiting.getMessage()).contains("asking the user");

            answer(desktop, "Cancel");

            fails(Code.UNSUPPORTED_SESSION, () -> desktop.screen().capture(HOME, soon()));
            fails(Code.UNSUPPORTED_SESSION, () -> desktop.screen().displays(soon()));
            fails(Code.UNSUPPORTED_SESSION, () -> desktop.input().send(new Gesture.Type("x"), soon()));
            fails(Code.NOT_SUPPORTED, desktop::clipboard);
            fails(Code.NOT_SUPPORTED, desktop::windows);
            Element field = desktop
                    .elements()
                    .read(
                            TreeQuery.of(
                                    new ElementScope.AppWithPid(probe.process().pid())),
                            soon())
                    .root()
                    .flattened()
                    .stream()
                    .filter(element -> element.is(ElementState.EDITABLE))
                    .findFirst()
                    .orElseThrow();
            assertThat(field.bounds()).isNull();
            desktop.elements().perform(field.id(), Verb.SET_VALUE, "by ref", soon());
            probe.awaitText("by ref");
        }
    }

    @Test
    void aScaledMonitorIsCapturedInItsOwnPixelsAndClickedInUnits() {
        try (var user = new ScratchUser()) {
            var scaled = TestCompositor.mutter(user, 2);
            try (var far = new TestDesktop(TestDrivers.drivers(user)
                    .open(new DesktopDrivers.Request.Native(), scaled.caller("test"), soon()))) {
                agree(far);
                ProbeWindow big =
                        scaled.start(ProbeWindow.titled("Big").size(1100, 700).target("dot", 900, 550, 10, RED));
                assertThat(far.desktop().screen().displays(soon()))
                        .extracting(Display::width, Display::scale)
                        .containsExactly(tuple(1280, 2.0));

                // The window opens with an animation.
                patiently()
                        .pollInterval(Duration.ofMillis(500))
                        .during(Duration.ofSeconds(1))
                        .until(() -> locate(far, RED).isPresent());
                Point pixel = locate(far, RED).orElseThrow();
                far.send(TestDesktop.click(new Point(pixel.x() / 2 + 5, pixel.y() / 2 + 5)));

                assertThat(big.awaitEvents("press", 1).getFirst())
                        .extracting(ProbeWindow.Event::x, ProbeWindow.Event::y)
                        .containsExactly(905, 555);

                Point corner = new Point(pixel.x() / 2 - 900, pixel.y() / 2 - 550);
                far.send(new Gesture.Drag(
                        corner.plus(new Point(20, 20)),
                        corner.plus(new Point(1000, 600)),
                        Gesture.Button.LEFT,
                        Duration.ZERO,
                        List.of()));

                assertThat(big.awaitEvents("press", 2).getLast())
                        .extracting(ProbeWindow.Event::x, ProbeWindow.Event::y)
                        .containsExactly(20, 20);
                assertThat(big.awaitEvents("release", 2).getLast())
                        .extracting(ProbeWindow.Event::x, ProbeWindow.Event::y)
                        .containsExactly(1000, 600);
            }
        }
    }

    private Windows windows() {
        return hands.desktop().windows();
    }

    /** Leaves it where mutter puts it. */
    private ProbeWindow show(ProbeWindow.Options options) {
        ProbeWindow started = mutter.start(options);
        started.identify(hands.awaitWindow(options.title()).id());
        patiently().until(() -> hands.window(started).focused());
        return started;
    }

    private static void agree(TestDesktop user) {
        var first = CompletableFuture.runAsync(
                () -> user.send(new Gesture.Move(new Point(600, 700))), Thread::startVirtualThread);
        answer(user.desktop(), "Allow remote interaction");
        // The switch changes at the end of its animation.
        awaitControl(user.desktop(), "Allow remote interaction", control -> control.is(ElementState.CHECKED));
        answer(user.desktop(), "Share");
        first.join();
    }

    private Desktop connect() {
        return TestDrivers.drivers(scratch).open(new DesktopDrivers.Request.Native(), mutter.caller("test"), soon());
    }

    /** Plays the scratch user at their own portal's dialog. */
    private static void answer(Desktop desktop, String control) {
        awaitControl(desktop, control, found -> desktop.elements().perform(found.id(), Verb.INVOKE, "", soon()));
    }

    private static void awaitControl(Desktop desktop, String name, Predicate<Element> wanted) {
        patiently().ignoreExceptionsInstanceOf(Failure.class).untilAsserted(() -> {
            List<Element> all = desktop.elements()
                    .read(TreeQuery.of(new ElementScope.AppNamed("xdg-desktop-portal-gnome")), soon())
                    .root()
                    .flattened();
            assertThat(all)
                    .as("%s among %s", name, all)
                    .anyMatch(element -> element.name().endsWith(name)
                            && element.is(ElementState.ENABLED)
                            && (element.role() == ElementRole.BUTTON || element.role() == ElementRole.CHECK_BOX)
                            && wanted.test(element));
        });
    }

    /** The first pixel of a colour. */
    private static Optional<Point> locate(TestDesktop hands, int rgb) {
        try (var capture = hands.desktop().screen().capture(new Rect(0, 0, 1280, 800), soon())) {
            int width = capture.raster().size().width();
            return IntStream.range(0, width * capture.raster().size().height())
                    .mapToObj(at -> new Point(at % width, at / width))
                    .filter(point -> capture.raster().rgb(point.x(), point.y()) == rgb)
                    .findFirst();
        }
    }
}
