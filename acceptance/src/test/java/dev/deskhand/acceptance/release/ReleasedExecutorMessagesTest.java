package dev.deskhand.acceptance.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.InputAction;
import dev.deskhand.desktop.driver.ScreenLayout;
import dev.deskhand.desktop.driver.SystemPermissions;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.WindowList;
import dev.deskhand.desktop.driver.Windows.Change;
import dev.deskhand.desktop.screenshot.ScreenCapturer;
import dev.deskhand.desktop.wire.ExecutorHello;
import dev.deskhand.desktop.wire.ExecutorProtocol;
import dev.deskhand.desktop.wire.ExecutorRequest;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.imaging.EncodedPicture;
import dev.deskhand.ui.imaging.ImageFormat;
import dev.deskhand.ui.keys.KeyChord;
import dev.deskhand.ui.keys.NamedKey;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The release wrote each of these messages. We must read the same values from them, and write the same for those. */
class ReleasedExecutorMessagesTest {
    private static final long ID = 7;
    private static final Rect AREA = new Rect(-1, 2, 3, 4);
    private static final Point FROM = new Point(1, 2);
    private static final Point TO = new Point(3, 4);
    private static final Display DISPLAY = new Display(1, 2, 3, 4, 5, 1.5, true, "é");
    private static final Window WINDOW = new Window(3, "title", "app", 4, AREA, true, false, true, false);
    private static final ExecutorRequest.Done DONE = new ExecutorRequest.Done();

    private final Map<String, JsonNode> released = new HashMap<>();

    @BeforeEach
    void readFixture() throws IOException {
        try (InputStream lines = getClass().getResourceAsStream("/release-0.1.0/executor/messages.jsonl")) {
            new String(lines.readAllBytes(), UTF_8)
                    .lines()
                    .map(Json::parse)
                    .forEach(line -> released.put(line.path("name").asString(), line));
        }
    }

    @Test
    void screensAndPictures() {
        check("displays", new ExecutorRequest.ListDisplays(), List.of(DISPLAY));
        picture("picture any", null, ImageFormat.PNG, true);
        picture("picture png", ImageFormat.PNG, ImageFormat.PNG, false);
        picture("picture jpeg", ImageFormat.JPEG, ImageFormat.JPEG, false);
    }

    @Test
    void watchesAndTheirEvents() {
        Map.of(
                        "screen",
                        ExecutorRequest.Topic.SCREEN,
                        "windows",
                        ExecutorRequest.Topic.WINDOWS,
                        "elements",
                        ExecutorRequest.Topic.ELEMENTS)
                .forEach((name, topic) -> {
                    check("watch " + name, new ExecutorRequest.Watch(topic), DONE);
                    assertThat(Json.parse(ExecutorProtocol.event(topic))).isEqualTo(message("event " + name));
                });
    }

    @Test
    void input() {
        gesture("move", new Gesture.Move(TO));
        Map.of("left", Gesture.Button.LEFT, "right", Gesture.Button.RIGHT, "middle", Gesture.Button.MIDDLE)
                .forEach((name, button) ->
                        gesture("click " + name, new Gesture.Click(FROM, button, 2, List.of(NamedKey.CTRL))));
        gesture("scroll up", new Gesture.Scroll(null, Gesture.Direction.UP, 3));
        Map.of("down", Gesture.Direction.DOWN, "left", Gesture.Direction.LEFT, "right", Gesture.Direction.RIGHT)
                .forEach((name, direction) -> gesture("scroll " + name, new Gesture.Scroll(TO, direction, 3)));
        gesture("type", new Gesture.Type("née 😀 \ud83d"));
        Map.of("named", "ctrl+right_shift+page_up", "symbol", "ctrl+s", "other", "XF86AudioMute")
                .forEach((name, keys) -> gesture("press " + name, new Gesture.Press(KeyChord.parse(List.of(keys)))));
        var drag = new Gesture.Drag(FROM, TO, Gesture.Button.RIGHT, Duration.ofMillis(250), List.of(NamedKey.ALT));
        check(
                "perform",
                new ExecutorRequest.Perform(new InputAction(drag, 9L, new ScreenLayout(List.of(DISPLAY), AREA))),
                DONE);
        check("perform anywhere", new ExecutorRequest.Perform(new InputAction(new Gesture.Move(TO), null, null)), DONE);
        check("pointer", new ExecutorRequest.GetPointer(), TO);
    }

    @Test
    void windows() {
        check(
                "list windows",
                new ExecutorRequest.ListWindows(),
                WindowList.complete(List.of(WINDOW, new Window(1L << 40, "", "", 0, AREA, true, true, false, false))));
        check("get window", new ExecutorRequest.GetWindow(3), WINDOW);
        check("window at", new ExecutorRequest.WindowAt(FROM), Optional.of(3L));
        check("no window at", new ExecutorRequest.WindowAt(TO), Optional.empty());
        check("descends", new ExecutorRequest.Descends(2, 1), true);
        check("focus", new ExecutorRequest.Focus(3), DONE);
        Map.of(
                        "place",
                        new Change.Place(AREA),
                        "minimize",
                        Change.State.MINIMIZE,
                        "maximize",
                        Change.State.MAXIMIZE,
                        "restore",
                        Change.State.RESTORE)
                .forEach((name, change) ->
                        check(name, new ExecutorRequest.ChangeWindow(3, change), Optional.of(WINDOW)));
        check("close", new ExecutorRequest.ChangeWindow(3, Change.State.CLOSE), Optional.empty());
    }

    @Test
    void theClipboardPermissionsAndLaunches() {
        check("read clipboard", new ExecutorRequest.ReadClipboard(), Optional.of("text"));
        check("read empty clipboard", new ExecutorRequest.ReadClipboard(), Optional.empty());
        check("write clipboard", new ExecutorRequest.WriteClipboard("a\0b"), DONE);
        check(
                "check permissions",
                new ExecutorRequest.CheckPermissions(),
                new SystemPermissions.Granted(true, false, "allow it"));
        check("request permissions", new ExecutorRequest.RequestPermissions(), DONE);
        check("launch", new ExecutorRequest.Launch("mousepad"), 12L);
    }

    @Test
    void elements() {
        Map.of(
                        "ok",
                        DoctorFinding.Level.OK,
                        "limited",
                        DoctorFinding.Level.LIMITED,
                        "broken",
                        DoctorFinding.Level.BROKEN)
                .forEach((name, level) -> check(
                        "support " + name,
                        new ExecutorRequest.TreeSupport(),
                        new DoctorFinding(level, "subject", "detail", "cure")));
        tree("read foreground", new ElementScope.Foreground(), 3L, ElementTree.Cut.NODES);
        tree("read app", new ElementScope.AppNamed("app"), 3L, ElementTree.Cut.DEPTH);
        tree("read pid", new ElementScope.AppWithPid(4), 3L, ElementTree.Cut.TIME);
        tree("read window", new ElementScope.InWindow(3), 3L, ElementTree.Cut.WITHHELD);
        tree("read element", new ElementScope.Under("id"), null);
        check("verbs", new ExecutorRequest.ListVerbs("id"), Set.of(Elements.Verb.INVOKE));
        Map.of(
                        "invoke",
                        Elements.Verb.INVOKE,
                        "set_value",
                        Elements.Verb.SET_VALUE,
                        "toggle",
                        Elements.Verb.TOGGLE,
                        "select",
                        Elements.Verb.SELECT,
                        "expand",
                        Elements.Verb.EXPAND,
                        "focus",
                        Elements.Verb.FOCUS,
                        "reveal",
                        Elements.Verb.REVEAL)
                .forEach((name, verb) ->
                        check("operate " + name, new ExecutorRequest.PerformVerb("id", verb, "text"), true));
    }

    @ParameterizedTest
    @ValueSource(strings = {"every key", "every role and state"})
    void everyReleasedNameIsReadAndWrittenBack(String name) {
        rewrite(name, ExecutorProtocol.requestIn(released.get(name).path("request")));
    }

    @Test
    void theGreetingACancellationAndARefusal() {
        var hello = new ExecutorHello(1, "linux", true, false, "run", true);
        assertThat(ExecutorProtocol.helloIn(message("hello"))).isEqualTo(hello);
        assertThat(ExecutorProtocol.hello(hello)).isEqualTo(message("hello"));
        assertThat(Json.parse(ExecutorProtocol.cancel(ID))).isEqualTo(message("cancel"));

        Failure refusal = new Failure(Code.FOCUS_REFUSED, "no way", "retry").with("characters_sent", 3);
        assertThat(Json.parse(ExecutorProtocol.refusal(ID, refusal)).properties())
                .containsAll(message("refusal").properties());
        assertThatThrownBy(() -> ExecutorProtocol.valueIn(message("refusal"), new ExecutorRequest.Focus(3)))
                .isInstanceOfSatisfying(
                        Failure.class,
                        read -> assertThat(read)
                                .hasMessage(refusal.getMessage())
                                .extracting(_ -> read.details())
                                .isEqualTo(refusal.details()));
    }

    private void gesture(String name, Gesture gesture) {
        check(name, new ExecutorRequest.Validate(gesture), DONE);
    }

    private void tree(String name, ElementScope scope, Long window, ElementTree.Cut... cuts) {
        var leaf = new Element("leaf", ElementRole.CHECK_BOX, "", "", null, Set.of(), null, List.of());
        var root = new Element(
                "id",
                ElementRole.GROUP,
                "name",
                "description",
                "value",
                Set.of(ElementState.ENABLED),
                AREA,
                List.of(leaf));
        check(
                name,
                new ExecutorRequest.ReadTree(
                        new TreeQuery(scope, true, 10, 20, Duration.ofSeconds(5), Set.of(ElementRole.TEXT_FIELD), 30)),
                new ElementTree("app", 4, root, window, 5, Set.of(cuts)));
    }

    private void picture(String name, ImageFormat wanted, ImageFormat format, boolean blank) {
        checkRequest(
                name,
                new ExecutorRequest.CaptureImage(
                        AREA, new ScreenCapturer.EncodeOptions(wanted, 1280, 70), List.of(DISPLAY)));
        byte[] binary =
                HexFormat.of().parseHex(released.get(name).path("binary").asString());
        var image = new ScreenCapturer.EncodedImage(
                new EncodedPicture(format, new Size(3, 4), new byte[] {1, 2, 3}), blank);

        assertThat(ExecutorProtocol.idIn(binary)).isEqualTo(ID);
        assertThat(ExecutorProtocol.imageIn(binary)).usingRecursiveComparison().isEqualTo(image);
        assertThat(ExecutorProtocol.image(ID, image)).isEqualTo(ByteBuffer.wrap(binary));
    }

    private <R> void rewrite(String name, ExecutorRequest<R> request) {
        check(name, request, ExecutorProtocol.valueIn(released.get(name).path("answer"), request));
    }

    private <R> void check(String name, ExecutorRequest<R> request, R value) {
        checkRequest(name, request);
        JsonNode answer = released.get(name).path("answer");
        assertThat(ExecutorProtocol.valueIn(answer, request)).as(name).isEqualTo(value);
        assertThat(Json.parse(ExecutorProtocol.answer(ID, value))).as(name).isEqualTo(answer);
    }

    private void checkRequest(String name, ExecutorRequest<?> request) {
        JsonNode sent = released.get(name).path("request");
        assertThat(ExecutorProtocol.requestIn(sent)).as(name).isEqualTo(request);
        assertThat(Json.parse(ExecutorProtocol.request(ID, request, Duration.ofMillis(1500))))
                .as(name)
                .isEqualTo(sent);
    }

    private JsonNode message(String name) {
        return released.get(name).path("message");
    }
}
