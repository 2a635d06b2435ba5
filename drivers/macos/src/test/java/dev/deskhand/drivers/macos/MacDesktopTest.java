package dev.deskhand.drivers.macos;

import static dev.deskhand.drivers.common.TestDesktop.fails;
import static dev.deskhand.drivers.common.TestDesktop.patiently;
import static dev.deskhand.drivers.common.TestDesktop.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.driver.Elements.Verb;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.InputAction;
import dev.deskhand.desktop.driver.SystemPermissions;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.drivers.common.TestDesktop;
import dev.deskhand.drivers.macos.FakeMac.FakeElement;
import dev.deskhand.drivers.macos.MacSystem.Event;
import dev.deskhand.drivers.macos.frameworks.NativeMacSystem;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.keys.NamedKey;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementState;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The driver's decisions, judged by what it hands to a fake of the binding. */
class MacDesktopTest {
    private static final long SHIFT = 0x2_0000;
    private static final long COMMAND = 0x10_0000;

    private final FakeMac mac = new FakeMac();
    private final Desktop desktop = new MacDesktop(mac, new Environment(Map.of()));
    private final TestDesktop driver = new TestDesktop(desktop);

    @AfterEach
    void stop() {
        desktop.close();
    }

    @Test
    void displaysCountFromOneAndAreMeasuredInPoints() {
        assertThat(desktop.screen().displays(soon()))
                .extracting(Display::id, Display::bounds, Display::scale, Display::primary)
                .containsExactly(
                        tuple(1, new Rect(0, 0, 500, 400), 2.0, true),
                        tuple(2, new Rect(-200, 0, 200, 150), 1.0, false));
    }

    @Test
    void aWindowsAreaKeepsItsPixelsAndARegionOverMixedDisplaysHasOneScale() {
        try (var window = desktop.screen().capture(new Rect(10, 30, 400, 300), soon());
                var region = desktop.screen().capture(new Rect(-10, 140, 20, 20), soon())) {
            assertThat(window.raster().size()).isEqualTo(new Size(800, 600));
            assertThat(window.raster().rgb(799, 599)).isEqualTo(FakeMac.colour(5, 819, 659));
            assertThat(region.raster().size()).isEqualTo(new Size(40, 40));
            assertThat(region.raster().rgb(19, 19)).isEqualTo(FakeMac.colour(9, 199, 149));
            assertThat(region.raster().rgb(20, 19)).isEqualTo(FakeMac.colour(5, 0, 299));
            assertThat(region.raster().rgb(19, 20)).isZero();
        }
    }

    @Test
    void aMissingPermissionFailsLoudlyAndOnlyARequestPrompts() {
        mac.mayCapture = false;
        mac.trusted = false;

        assertThat(fails(Code.PERMISSION_DENIED, () -> desktop.screen().capture(new Rect(0, 0, 9, 9), soon()))
                        .details())
                .containsEntry("permission", "screen_capture");
        assertThat(fails(Code.PERMISSION_DENIED, () -> driver.type("x")).details())
                .containsEntry("permission", "accessibility");
        fails(
                Code.PERMISSION_DENIED,
                () -> desktop.elements().read(TreeQuery.of(new ElementScope.Foreground()), soon()));
        SystemPermissions permissions = desktop.permissions().orElseThrow();
        assertThat(permissions.check(soon()).instruction()).contains("Accessibility and Screen Recording");
        assertThat(mac.posted).isEmpty();
        assertThat(mac.prompts).isEmpty();

        mac.trusted = true;
        permissions.request(soon());

        assertThat(mac.prompts).containsExactly("capture");
    }

    @Test
    void nothingIsTypedIntoTheLockScreen() {
        mac.locked = true;

        fails(Code.PERMISSION_DENIED, () -> driver.type("x"));

        assertThat(mac.posted).isEmpty();
    }

    @Test
    void eachEventOfADoubleClickCarriesItsCountAndModifiers() {
        var at = new Point(-50, 20);

        driver.send(new Gesture.Click(at, Gesture.Button.RIGHT, 2, List.of(NamedKey.META)));

        assertThat(mac.posted)
                .containsExactly(
                        new Event.Mouse(5, at, 0, 0, 0),
                        new Event.Key(55, true, COMMAND, ""),
                        new Event.Mouse(3, at, 1, 1, COMMAND),
                        new Event.Mouse(4, at, 1, 1, COMMAND),
                        new Event.Mouse(3, at, 1, 2, COMMAND),
                        new Event.Mouse(4, at, 1, 2, COMMAND),
                        new Event.Key(55, false, 0, ""));
    }

    @Test
    void aCancelledDragIsMadeOfDraggedEventsAndLetsGo() {
        var drag = new Gesture.Drag(
                new Point(0, 0), new Point(90, 0), Gesture.Button.LEFT, Duration.ofMinutes(1), List.of());
        var cancellation = new Cancellation();
        var dragging = CompletableFuture.runAsync(
                () -> fails(Code.CANCELLED, () -> desktop.input().send(drag, soon().cancelledBy(cancellation))),
                Thread::startVirtualThread);
        patiently().until(() -> mac.posted.size() > 3);

        cancellation.cancel();
        dragging.join();

        assertThat(mac.posted.stream().map(event -> ((Event.Mouse) event).type()))
                .startsWith(5, 1, 6)
                .endsWith(6, 2);
    }

    @Test
    void aChordGoesByTheLayoutAndTextByItsCharacters() {
        driver.press("cmd+a");
        driver.press("1");
        driver.type("😀\r\n");
        fails(Code.NOT_SUPPORTED, () -> driver.press("cmd+ж"));
        fails(Code.NOT_SUPPORTED, () -> driver.press("insert"));

        assertThat(mac.posted)
                .containsExactly(
                        new Event.Key(55, true, COMMAND, ""),
                        new Event.Key(12, true, COMMAND, ""),
                        new Event.Key(12, false, COMMAND, ""),
                        new Event.Key(55, false, 0, ""),
                        new Event.Key(18, true, SHIFT, ""),
                        new Event.Key(18, false, SHIFT, ""),
                        new Event.Key(0, true, 0, "😀"),
                        new Event.Key(0, false, 0, "😀"),
                        new Event.Key(36, true, 0, ""),
                        new Event.Key(36, false, 0, ""));
    }

    @Test
    void windowsAreThoseThatAUserWouldCountAndFocusIsVerified() {
        mac.windows.add(new MacSystem.ListedWindow(1, "Dock", "Dock", 5, new Rect(0, 0, 500, 400), 20, true));
        mac.window(2, true);
        FakeElement second = mac.window(3, true);
        mac.window(4, false);
        mac.windows.add(
                new MacSystem.ListedWindow(5, "In reserve", "Editor", FakeMac.PID, new Rect(0, 0, 500, 500), 0, false));

        assertThat(desktop.windows().list(soon()).windows())
                .extracting(Window::id, Window::focused, Window::minimized)
                .containsExactly(tuple(2L, true, false), tuple(3L, false, false), tuple(4L, false, true));
        assertThat(desktop.windows().at(new Point(20, 40), soon())).contains(2L);
        fails(Code.FOCUS_REFUSED, () -> desktop.perform(new InputAction(new Gesture.Type("x"), 3L, null), soon()));
        assertThat(mac.posted).isEmpty();

        second.answer = () -> mac.program.set("AXFocusedWindow", second);
        desktop.windows().focus(3, soon());
        assertThat(desktop.windows().get(3, soon()).focused()).isTrue();
    }

    @Test
    void aPasswordIsNeverAskedFor() {
        FakeElement secret = new FakeElement("AXTextField")
                .with("AXSubrole", "AXSecureTextField")
                .with("AXValue", "hunter2");
        mac.window(2, true).children.addAll(List.of(secret, new FakeElement("AXTextField").with("AXValue", "Ada")));

        assertThat(controls(TreeQuery.of(new ElementScope.Foreground())))
                .extracting(element -> element.is(ElementState.PASSWORD), Element::value)
                .containsExactly(tuple(true, null), tuple(false, "Ada"));
        assertThat(secret.asked).doesNotContain("AXValue");
    }

    @Test
    void anIdNamesOneElementUntilThatIsGoneOrStandsForAnotherRow() {
        FakeElement window = mac.window(2, true);
        FakeElement button = new FakeElement("AXButton").with("AXTitle", "Save");
        FakeElement row = new FakeElement("AXRow").with("AXTitle", "First");
        window.children.addAll(List.of(button, row));
        List<String> ids = controls(TreeQuery.of(new ElementScope.AppNamed("editor"))).stream()
                .map(Element::id)
                .toList();
        window.children.addFirst(new FakeElement("AXButton"));

        assertThat(controls(TreeQuery.of(new ElementScope.InWindow(2))))
                .extracting(Element::id)
                .endsWith(ids.get(0), ids.get(1));
        assertThat(desktop.elements().perform(ids.getFirst(), Verb.INVOKE, "", soon()))
                .isTrue();
        assertThat(desktop.elements().perform(ids.getFirst(), Verb.SET_VALUE, "x", soon()))
                .isFalse();
        button.answer = () -> -25204;
        fails(Code.EFFECT_UNKNOWN, () -> desktop.elements().perform(ids.getFirst(), Verb.INVOKE, "", soon()));
        button.attributes.clear();
        row.with("AXTitle", "Second");

        ids.forEach(id -> fails(Code.STALE_REF, () -> desktop.elements().perform(id, Verb.INVOKE, "", soon())));
        assertThat(button.performed).hasSize(2);
        assertThat(row.performed).isEmpty();
    }

    @Test
    void aLongOrCircularTreeIsCutAndWhatIsOffScreenIsCounted() {
        FakeElement window = mac.window(2, true);
        window.children.addAll(List.of(window, new FakeElement("AXButton").with("AXPosition", new Point(9000, 0))));
        window.children.addAll(
                Stream.generate(() -> new FakeElement("AXRow")).limit(500).toList());

        ElementTree tree = desktop.elements()
                .read(TreeQuery.of(new ElementScope.Foreground()).limitedTo(100, 10), soon());

        assertThat(tree.root().children().getFirst().flattened()).hasSize(100);
        assertThat(tree.cuts()).containsExactly(ElementTree.Cut.NODES);
        assertThat(tree.offscreen()).isEqualTo(1);
    }

    @Test
    void aPasswordManagersSecretIsNotRead() {
        desktop.clipboard().write("plain", soon());
        assertThat(desktop.clipboard().read(soon())).contains("plain");

        mac.pasteboard.put("org.nspasteboard.ConcealedType", "");

        fails(Code.PERMISSION_DENIED, () -> desktop.clipboard().read(soon()));
    }

    @Test
    void withoutApplesFrameworksTheRealBindingFailsWithACode() {
        try (var real = new MacDesktop(new NativeMacSystem(), new Environment(Map.of()))) {
            fails(Code.DRIVER_UNAVAILABLE, () -> real.screen().displays(soon()));
            fails(Code.DRIVER_UNAVAILABLE, () -> real.screen().capture(new Rect(0, 0, 9, 9), soon()));
            fails(Code.DRIVER_UNAVAILABLE, () -> real.input().send(new Gesture.Type("x"), soon()));
            fails(Code.DRIVER_UNAVAILABLE, () -> real.windows().list(soon()).windows());
            fails(Code.DRIVER_UNAVAILABLE, () -> real.clipboard().read(soon()));
            fails(
                    Code.DRIVER_UNAVAILABLE,
                    () -> real.elements().read(TreeQuery.of(new ElementScope.Foreground()), soon()));
        }
    }

    private List<Element> controls(TreeQuery query) {
        return desktop.elements()
                .read(query, soon())
                .root()
                .children()
                .getFirst()
                .children();
    }
}
