package dev.deskhand.desktop.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.desktop.driver.Action;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.Layout;
import dev.deskhand.desktop.driver.Query;
import dev.deskhand.desktop.driver.Scope;
import dev.deskhand.desktop.driver.Tree;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.Windows;
import dev.deskhand.desktop.screenshot.Camera;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.keys.Chord;
import dev.deskhand.ui.keys.NamedKey;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.Role;
import dev.deskhand.ui.tree.State;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class WireTest {
    private static final Rect AREA = new Rect(-1, 2, 3, 4);

    @Test
    void everyOrderArrivesAsItWasSent() {
        var layout = new Layout(List.of(new Display(0, 0, 0, 9, 9, 1.5, true, "é")), AREA);
        var film = new Camera.Film(null, 1280, 70);
        List<Order<?>> orders = List.of(
                new Order.Displays(),
                new Order.Photograph(AREA, film, layout.displays()),
                new Order.Watch(Order.Topic.SCREEN),
                new Order.Validate(new Gesture.Press(Chord.parse(List.of("ctrl+right_shift+enter")))),
                new Order.Validate(new Gesture.Press(Chord.parse(List.of("😀")))),
                new Order.Validate(new Gesture.Press(Chord.parse(List.of("XF86AudioMute")))),
                new Order.Validate(new Gesture.Type("half \ud83d a pair")),
                new Order.Validate(new Gesture.Scroll(null, Gesture.Direction.UP, 2)),
                new Order.Perform(new Action(
                        new Gesture.Drag(
                                new Point(1, 2),
                                new Point(3, 4),
                                Gesture.Button.RIGHT,
                                Duration.ofMillis(250),
                                List.of(NamedKey.ALT)),
                        7L,
                        layout)),
                new Order.Pointer(),
                new Order.ListWindows(),
                new Order.GetWindow(1L << 40),
                new Order.WindowAt(new Point(1, 2)),
                new Order.Focus(3),
                new Order.Descends(2, 1),
                new Order.ChangeWindow(3, Windows.Change.State.CLOSE),
                new Order.ChangeWindow(3, new Windows.Change.Place(AREA)),
                new Order.ReadClipboard(),
                new Order.WriteClipboard("a\0b"),
                new Order.CheckPermissions(),
                new Order.RequestPermissions(),
                new Order.TreeSupport(),
                new Order.ReadTree(Query.of(new Scope.Foreground())),
                new Order.ReadTree(Query.of(new Scope.Under("x"))),
                new Order.Verbs("x"),
                new Order.Operate("x", Elements.Verb.SET_VALUE, ""),
                new Order.Launch("mousepad"));

        assertThat(orders.stream().<Class<?>>map(Object::getClass).distinct())
                .containsExactlyInAnyOrder(Order.class.getPermittedSubclasses());
        assertThat(orders).allSatisfy(order -> {
            byte[] sent = Wire.request(1, order, Duration.ZERO).getBytes(UTF_8);
            assertThat(Wire.orderIn(Wire.parse(new String(sent, UTF_8)))).isEqualTo(order);
        });
    }

    @Test
    void anExecutorThatNamesNoPermissionsHasNone() {
        String hello = """
                {"wire": 1, "platform": "linux", "damage": true, "readsPointer": true, "run": "a"}""";

        assertThat(Wire.helloIn(Wire.parse(hello)).permissions()).isFalse();
    }

    @Test
    void theFirstRevisionsMessagesStillRead() {
        assertThat(Wire.orderIn(Wire.parse("""
                {"id":1,"command":"deskhand.Perform","params":{"action":{"window":7,"seen":null,"later":1,"gesture":
                {"kind":"Press","chord":{"held":[["NamedKey","CTRL"]],"key":{"kind":"Symbol","codePoint":115}}}}}}""")))
                .isEqualTo(new Order.Perform(new Action(new Gesture.Press(Chord.parse(List.of("ctrl+s"))), 7L, null)));
        assertThat(Wire.valueIn(Wire.parse("""
                {"id":1,"success":true,"value":{"id":3,"title":"t","app":"a","pid":4,"bounds":{"x":-1,"y":2,"w":3,"h":4},
                "focused":true,"visible":true,"minimized":false,"maximized":false}}"""), new Order.GetWindow(3)))
                .isEqualTo(new Window(3, "t", "a", 4, AREA, true, true, false, false));
    }

    @Test
    void theDeepestTreeAndAnAbsentValueComeBack() {
        var root = new Element("leaf", Role.BUTTON, "", "", null, Set.of(State.ENABLED), null, List.of());
        for (int depth = 0; depth < Query.DEEPEST; depth++) {
            root = new Element("e" + depth, Role.GROUP, "n", "d", "v", Set.of(), AREA, List.of(root));
        }
        var tree = new Tree("app", 1, root, null, 0, Set.of(Tree.Cut.DEPTH));

        assertThat(Wire.valueIn(Wire.parse(Wire.answer(1, tree)), new Order.ReadTree(Query.of(new Scope.Foreground()))))
                .isEqualTo(tree);
        assertThat(Wire.valueIn(Wire.parse(Wire.answer(1, Optional.empty())), new Order.ReadClipboard()))
                .isEmpty();
    }

    @Test
    void aRefusalKeepsItsCodeAndCountsButNamesNothing() {
        Failure far = new Failure(Code.FOCUS_REFUSED, "no\nway", "retry")
                .with("characters_sent", 3)
                .with("session_id", "c9");

        assertThatThrownBy(() -> Wire.valueIn(Wire.parse(Wire.refusal(1, far)), new Order.Focus(1)))
                .isInstanceOfSatisfying(Failure.class, near -> {
                    assertThat(near).hasMessage("focus_refused: no way; retry.");
                    assertThat(near.details()).isEqualTo(Map.of("characters_sent", 3));
                });
    }

    @Property(seed = "7", tries = 500)
    void aDamagedRequestIsAnOrderOrACodedFailureThatQuotesNothing(
            @ForAll @IntRange(max = 500) int at,
            @ForAll @IntRange(max = 12) int cut,
            @ForAll @IntRange(min = 32, max = 126) int put) {
        String whole =
                Wire.request(1, new Order.Perform(new Action(new Gesture.Type("hunter2"), 1L, null)), Duration.ZERO);
        int from = at % whole.length();
        try {
            assertThat(Wire.orderIn(Wire.parse(whole.substring(0, from)
                            + (char) put
                            + whole.substring(Math.min(whole.length(), from + cut)))))
                    .isInstanceOf(Order.Perform.class);
        } catch (Failure failure) {
            assertThat(failure.code()).isIn(Code.PROTOCOL_ERROR, Code.NOT_SUPPORTED);
            assertThat(failure.getMessage()).doesNotContain("hunter2");
        }
    }
}
