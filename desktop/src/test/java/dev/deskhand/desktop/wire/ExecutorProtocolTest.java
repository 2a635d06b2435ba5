package dev.deskhand.desktop.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.InputAction;
import dev.deskhand.desktop.driver.ScreenLayout;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.WindowList;
import dev.deskhand.desktop.driver.Windows;
import dev.deskhand.desktop.screenshot.ScreenCapturer;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.keys.KeyChord;
import dev.deskhand.ui.keys.NamedKey;
import dev.deskhand.ui.tree.CellRange;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ExecutorProtocolTest {
    private static final Rect AREA = new Rect(-1, 2, 3, 4);

    @Test
    void everyRequestArrivesAsItWasSent() {
        var layout = new ScreenLayout(List.of(new Display(0, 0, 0, 9, 9, 1.5, true, "é")), AREA);
        var options = new ScreenCapturer.EncodeOptions(null, 1280, 70);
        List<ExecutorRequest<?>> requests = List.of(
                new ExecutorRequest.ListDisplays(),
                new ExecutorRequest.CaptureImage(AREA, options, layout.displays()),
                new ExecutorRequest.Watch(ExecutorRequest.Topic.SCREEN),
                new ExecutorRequest.Validate(new Gesture.Press(KeyChord.parse(List.of("ctrl+right_shift+enter")))),
                new ExecutorRequest.Validate(new Gesture.Press(KeyChord.parse(List.of("😀")))),
                new ExecutorRequest.Validate(new Gesture.Press(KeyChord.parse(List.of("XF86AudioMute")))),
                new ExecutorRequest.Validate(new Gesture.Type("half \ud83d a pair")),
                new ExecutorRequest.Validate(new Gesture.Scroll(null, Gesture.Direction.UP, 2)),
                new ExecutorRequest.Perform(new InputAction(
                        new Gesture.Drag(
                                new Point(1, 2),
                                new Point(3, 4),
                                Gesture.Button.RIGHT,
                                Duration.ofMillis(250),
                                List.of(NamedKey.ALT)),
                        7L,
                        layout)),
                new ExecutorRequest.Validate(new Gesture.Prolonged(
                        new Gesture.DragAlong(
                                List.of(new Point(1, 2), new Point(3, 4)),
                                Gesture.Button.LEFT,
                                Duration.ZERO,
                                List.of()),
                        Duration.ofSeconds(1),
                        2)),
                new ExecutorRequest.GetPointer(),
                new ExecutorRequest.ListWindows(),
                new ExecutorRequest.GetWindow(1L << 40),
                new ExecutorRequest.WindowAt(new Point(1, 2)),
                new ExecutorRequest.Focus(3),
                new ExecutorRequest.Descends(2, 1),
                new ExecutorRequest.ChangeWindow(3, Windows.Change.State.CLOSE),
                new ExecutorRequest.ChangeWindow(3, new Windows.Change.Place(AREA)),
                new ExecutorRequest.Kill(7),
                new ExecutorRequest.AwaitProgram(null, Duration.ofMillis(5), Duration.ofSeconds(2)),
                new ExecutorRequest.GetGrab(),
                new ExecutorRequest.ReadClipboard(),
                new ExecutorRequest.WriteClipboard("a\0b"),
                new ExecutorRequest.CheckPermissions(),
                new ExecutorRequest.RequestPermissions(),
                new ExecutorRequest.TreeSupport(),
                new ExecutorRequest.ReadTree(TreeQuery.of(new ElementScope.Foreground())),
                new ExecutorRequest.ReadTree(TreeQuery.of(new ElementScope.Under("x"))),
                new ExecutorRequest.ReadCells("id", CellRange.parse("B2:C9")),
                new ExecutorRequest.ReadSelectedText(List.of("id")),
                new ExecutorRequest.CoverAt("x", new Point(1, 2)),
                new ExecutorRequest.SelectText("x", "word", 1),
                new ExecutorRequest.ListVerbs("x"),
                new ExecutorRequest.PerformVerb("x", Elements.Verb.SET_VALUE, ""),
                new ExecutorRequest.Launch("mousepad"));

        assertThat(requests.stream().<Class<?>>map(Object::getClass).distinct())
                .containsExactlyInAnyOrder(ExecutorRequest.class.getPermittedSubclasses());
        assertThat(requests).allSatisfy(request -> {
            byte[] sent = ExecutorProtocol.request(1, request, Duration.ZERO).getBytes(UTF_8);
            assertThat(ExecutorProtocol.requestIn(ExecutorProtocol.parse(new String(sent, UTF_8))))
                    .isEqualTo(request);
        });
    }

    @Test
    void aFieldOfALaterReleaseIsPassedOver() {
        assertThat(ExecutorProtocol.requestIn(
                        ExecutorProtocol.parse("{\"command\":\"deskhand.Focus\",\"params\":{\"id\":3,\"later\":1}}")))
                .isEqualTo(new ExecutorRequest.Focus(3));
    }

    @Test
    void onlyAFieldThatCameAfterTheFirstReleaseMayBeAbsent() {
        var root = new Element("root", ElementRole.TABLE, "", "", null, Set.of(), null, List.of());
        var plain = new ElementTree("app", 1, root, null, 0, Set.of());
        var partial = plain.withPartial(List.of(new ElementTree.Partial("root", ElementTree.Rest.UNEXPOSED)));
        var request = new ExecutorRequest.ReadTree(TreeQuery.of(new ElementScope.Foreground()));
        Function<String, ElementTree> read =
                answer -> ExecutorProtocol.valueIn(ExecutorProtocol.parse(answer), request);

        assertThat(ExecutorProtocol.answer(1, plain)).doesNotContain("partial");
        assertThat(read.apply(ExecutorProtocol.answer(1, plain))).isEqualTo(plain);
        assertThat(read.apply(ExecutorProtocol.answer(1, partial))).isEqualTo(partial);
        assertThatThrownBy(() -> read.apply(ExecutorProtocol.answer(1, plain).replace("\"window\"", "\"other\"")))
                .hasMessageStartingWith("protocol_error");
    }

    /** So a new gesture, component or constant cannot be forgotten, even if no other test sends it. */
    @Test
    void everyTypeThatARequestOrAnAnswerCanHoldHasItsNames() {
        var reachable = new HashSet<Class<?>>();
        collect(ExecutorRequest.class, reachable);
        // Neither is written with fields.
        reachable.removeAll(List.of(WindowList.class, ExecutorRequest.Done.class));

        assertThat(reachable)
                .contains(Gesture.Drag.class, ElementState.class, Window.class)
                .allSatisfy(type -> {
                    if (type.isEnum()) {
                        assertThat(Stream.of(type.getEnumConstants())
                                        .map(constant -> ProtocolNames.nameOf((Enum<?>) constant)))
                                .doesNotHaveDuplicates();
                    } else if (type.isRecord()) {
                        assertThat(ProtocolNames.membersOf(type))
                                .hasSameSizeAs(type.getRecordComponents())
                                .doesNotHaveDuplicates();
                    }
                });
    }

    private static void collect(Type type, Set<Class<?>> found) {
        if (type instanceof ParameterizedType generic) {
            Stream.of(generic.getActualTypeArguments()).forEach(argument -> collect(argument, found));
        } else if (type instanceof Class<?> plain
                && plain.getName().startsWith("dev.deskhand.")
                && plain != ScreenCapturer.EncodedImage.class
                && found.add(plain)) {
            if (plain.isSealed()) {
                Stream.of(plain.getPermittedSubclasses()).forEach(kind -> collect(kind, found));
            }
            if (plain.isRecord()) {
                Stream.of(plain.getRecordComponents()).forEach(component -> collect(component.getGenericType(), found));
                Stream.of(plain.getGenericInterfaces()).forEach(answer -> collect(answer, found));
            }
        }
    }

    @Test
    void theDeepestTreeAndAnAbsentValueComeBack() {
        var root = new Element("leaf", ElementRole.BUTTON, "", "", null, Set.of(ElementState.ENABLED), null, List.of());
        for (int depth = 0; depth < TreeQuery.DEEPEST; depth++) {
            root = new Element("e" + depth, ElementRole.GROUP, "n", "d", "v", Set.of(), AREA, List.of(root));
        }
        var tree = new ElementTree("app", 1, root, null, 0, Set.of(ElementTree.Cut.DEPTH));

        assertThat(ExecutorProtocol.valueIn(
                        ExecutorProtocol.parse(ExecutorProtocol.answer(1, tree)),
                        new ExecutorRequest.ReadTree(TreeQuery.of(new ElementScope.Foreground()))))
                .isEqualTo(tree);
        assertThat(ExecutorProtocol.valueIn(
                        ExecutorProtocol.parse(ExecutorProtocol.answer(1, Optional.empty())),
                        new ExecutorRequest.ReadClipboard()))
                .isEmpty();
    }

    @Test
    void aRefusalKeepsItsCodeAndCountsButNamesNothing() {
        Failure far = new Failure(Code.FOCUS_REFUSED, "no\nway", "retry")
                .with("characters_sent", 3)
                .with("session_id", "c9");

        assertThatThrownBy(() -> ExecutorProtocol.valueIn(
                        ExecutorProtocol.parse(ExecutorProtocol.refusal(1, far)), new ExecutorRequest.Focus(1)))
                .isInstanceOfSatisfying(Failure.class, near -> {
                    assertThat(near).hasMessage("focus_refused: no way; retry.");
                    assertThat(near.details()).isEqualTo(Map.of("characters_sent", 3));
                });
    }

    @Property(seed = "7", tries = 500)
    void aDamagedRequestIsARequestOrACodedFailureThatQuotesNothing(
            @ForAll @IntRange(max = 500) int at,
            @ForAll @IntRange(max = 12) int cut,
            @ForAll @IntRange(min = 32, max = 126) int put) {
        String whole = ExecutorProtocol.request(
                1, new ExecutorRequest.Perform(new InputAction(new Gesture.Type("hunter2"), 1L, null)), Duration.ZERO);
        int from = at % whole.length();
        try {
            assertThat(ExecutorProtocol.requestIn(ExecutorProtocol.parse(whole.substring(0, from)
                            + (char) put
                            + whole.substring(Math.min(whole.length(), from + cut)))))
                    .isInstanceOf(ExecutorRequest.Perform.class);
        } catch (Failure failure) {
            assertThat(failure.code()).isIn(Code.PROTOCOL_ERROR, Code.NOT_SUPPORTED);
            assertThat(failure.getMessage()).doesNotContain("hunter2");
        }
    }

    /** Names are given by position, so a constant that is moved or put in between would otherwise take another's. */
    @Test
    void statesAndWhatWasSentKeepTheirNames() {
        assertThat(Stream.<Enum<?>>of(
                                ElementState.ENABLED,
                                ElementState.VISIBLE,
                                ElementState.FOCUSED,
                                ElementState.ACTIVE,
                                ElementState.FOCUSABLE,
                                ElementState.SELECTABLE,
                                ElementState.SELECTED,
                                ElementState.EDITABLE,
                                ElementState.MODAL,
                                ElementState.REQUIRED,
                                ElementState.BUSY,
                                ElementState.EXPANDABLE,
                                ElementState.EXPANDED,
                                ElementState.MINIMIZED,
                                ElementState.MAXIMIZED,
                                ElementState.FULLSCREEN,
                                ElementState.CHECKABLE,
                                ElementState.CHECKED,
                                ElementState.MIXED,
                                ElementState.PASSWORD,
                                ElementState.SECRET,
                                ElementState.FILLED,
                                Failure.Sent.NOTHING,
                                Failure.Sent.UNKNOWN,
                                Failure.Sent.SOMETHING)
                        .map(ProtocolNames::nameOf))
                .containsExactly(("ENABLED VISIBLE FOCUSED ACTIVE FOCUSABLE SELECTABLE SELECTED EDITABLE MODAL REQUIRED"
                                + " BUSY EXPANDABLE EXPANDED MINIMIZED MAXIMIZED FULLSCREEN CHECKABLE CHECKED MIXED PASSWORD"
                                + " SECRET FILLED NOTHING UNKNOWN SOMETHING")
                        .split(" "));
    }
}
