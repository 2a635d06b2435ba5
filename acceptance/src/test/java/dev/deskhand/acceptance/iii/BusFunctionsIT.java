package dev.deskhand.acceptance.iii;

import static dev.deskhand.testkit.iii.BusEngineDouble.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.json.Json;
import dev.deskhand.desktop.control.PauseSwitch;
import dev.deskhand.testkit.OrderForm;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.iii.IiiSdkClient;
import dev.deskhand.testkit.iii.ScriptedJudge;
import dev.deskhand.ui.geometry.Point;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A real client calls every function of the built worker, on a real X desktop that is larger than its screenshots. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class BusFunctionsIT {
    private static final String ACT = "computer::act";

    @AutoClose
    private final BusFixture bus = new BusFixture(1600, 1000);

    private final IiiSdkClient client = bus.client;
    private final ProbeWindow probe = ProbeWindow.titled("Probe")
            .at(700, 300)
            .size(600, 400)
            .target("red", 300, 200, 20, 0xFF0000)
            .start(bus.display);
    private final OrderForm form = new OrderForm(bus.display, "order");
    private final ScriptedJudge judge = new ScriptedJudge(client);
    private final Map<String, JsonNode> offered = new HashMap<>();
    private JsonNode first;
    private String id;

    @BeforeAll
    void startTheWorker() {
        bus.worker();
        client.call("engine::functions::list", "{include_internal: true}")
                .path("functions")
                .forEach(function -> offered.put(function.path("id").asString(), function));
        first = client.call("computer::sessions::start", "{}");
    }

    @BeforeEach
    void startASession() {
        bus.stopAll();
        id = bus.start("{}");
        probe.forget();
        form.said().clear();
    }

    @AfterEach
    void theEngineTookEveryMessage() {
        assertThat(client.call("double::dropped", "{}")).isEmpty();
    }

    @Test
    void theQuickstartClicksWhatItsScreenshotShows() {
        assertThat(first).isEqualTo(TestArguments.of("""
                {session_id: 'c1', endpoint: 'native', os: 'linux', screen: {width: 1280, height: 800},
                 semantic: {supported: true}, coordinates: {supported: true}}"""));
        JsonNode shot = call("computer::screenshot", "");
        assertThat(shot.path("details"))
                .isEqualTo(TestArguments.of("{session_id: %s, mime: 'image/jpeg', width: 1280, height: 800}", id));
        assertThat(shot.at("/content/1/text").asString())
                .isEqualTo("Desktop of session " + id + " (1280x800, "
                        + shot.at("/content/0/data").binaryValue().length + " bytes)");
        Point red = BusFixture.redIn(BusFixture.pictureIn(shot.at("/content/0/data")));
        assertThat(act("action: 'click', x: %s, y: %s, button: 'right', unknown: [1]", red.x(), red.y()))
                .isEqualTo("left click at " + red);
        assertThat(probe.awaitEvents("press", 1))
                .singleElement()
                .extracting(ProbeWindow.Event::name, ProbeWindow.Event::target)
                .containsExactly("left", "red");
        assertThat(call("computer::sessions::stop", "")).isEqualTo(TestArguments.of("{ok: true, was_running: true}"));
        assertThat(call("computer::sessions::stop", "")).isEqualTo(TestArguments.of("{ok: true, was_running: false}"));
    }

    @Test
    void agentsSeeTenFunctionsAndTheDisplaysAndSessionsAreListed() {
        assertThat(client.call("engine::functions::list", "{}")
                        .path("functions")
                        .valueStream()
                        .map(function -> function.path("id").asString())
                        .filter(name -> name.startsWith("computer::"))
                        .map(name -> name.substring(10)))
                .containsExactlyInAnyOrder(
                        "sessions::start",
                        "sessions::list",
                        "sessions::stop",
                        "displays",
                        "screenshot",
                        "observe",
                        "find",
                        "act",
                        "files",
                        "run");
        assertThat(call("computer::displays", "").path("displays"))
                .singleElement()
                .satisfies(display -> assertThat(display.path("width").asInt()).isEqualTo(1600));
        String second = bus.start("{os: 'label', monitor: 0, image: ' ', endpoint: null}");
        JsonNode listed = call("computer::sessions::list", "");
        assertThat(listed.findValuesAsString("session_id")).containsExactly(id, second);
        assertThat(listed.findValuesAsString("os")).containsExactly("linux", "label");
        assertThat(client.error("computer::sessions::start", "{}"))
                .startsWith("invocation_failed: handler error: max_sessions allows 2");
    }

    @Test
    void everyGestureReachesTheProgram() {
        assertThat(act("action: 'right_click', x: 640, y: 320")).isEqualTo("right click at (640, 320)");
        assertThat(probe.awaitEvents("press", 1).getFirst())
                .extracting(ProbeWindow.Event::name, ProbeWindow.Event::screenX, ProbeWindow.Event::screenY)
                .containsExactly("right", 800, 400);
        assertThat(act("action: 'double_click', x: 700, y: 320")).isEqualTo("double click at (700, 320)");
        probe.awaitEvents("double", 1);
        probe.forget();
        assertThat(act("action: 'drag', x: 640, y: 360, to_x: 720, to_y: 400, button: 'middle'"))
                .isEqualTo("drag (640, 360) -> (720, 400)");
        patiently()
                .untilAsserted(() -> assertThat(probe.events("release"))
                        .anyMatch(up -> up.name().equals("middle") && up.screenX() == 900 && up.screenY() == 500));
        assertThat(act("action: 'scroll'")).isEqualTo("scroll (0, 3) at (640, 400)");
        assertThat(act("action: 'scroll', x: 700, y: 400, scroll_x: -2, scroll_y: 0"))
                .isEqualTo("scroll (-2, 0) at (700, 400)");
        assertThat(probe.awaitEvents("scroll", 5))
                .extracting(ProbeWindow.Event::name)
                .containsExactly("down", "down", "down", "left", "left");
        assertThat(act("action: 'type', text: %s", "Grüße 😀\r\nok")).isEqualTo("type 11 chars");
        probe.awaitText("Grüße 😀\nok");
        probe.forget();
        assertThat(act("action: 'hotkey', keys: ['Control', 'J']")).isEqualTo("press Control+J");
        patiently()
                .untilAsserted(() -> assertThat(probe.events("key"))
                        .extracting(ProbeWindow.Event::chord)
                        .contains("ctrl+j"));
        assertThat(act("action: 'move_cursor', x: 99999999999, y: -5"))
                .startsWith("move to (99999999999, -5); that is off the 1280x800 screen");
        assertThat(bus.display.run("xdotool", "getmouselocation")).startsWith("x:1599 y:0 ");
    }

    @Test
    void actionsByRefReachTheProgramAndLeaveThePointerAlone() {
        String pointer = bus.display.run("xdotool", "getmouselocation");
        String name = ref("text_field[name='Name']");
        assertThat(act("action: 'set_value', ref: %s, text: 'Åse'", name))
                .startsWith("dispatched set_value on " + name + " (text_field \"Name\")")
                .contains("unverified")
                .doesNotContain("Åse");
        act("action: 'set_value', ref: %s, text: 'hunter22'", ref("text_field[name='Key']"));
        act("action: 'toggle', ref: %s", ref("check_box"));
        act("action: 'invoke', ref: %s", ref("button[name='Save']"));
        form.awaitSaid("Name=Åse", "Key=hunter22", "Save pressed");
        assertThat(form.said()).anyMatch(line -> line.startsWith("Urgent="));
        JsonNode seen = call("computer::observe", "include_a11y: true, include_image: false, app_pid: %s", form.pid());
        assertThat(seen.at("/content/0/text").asString())
                .startsWith("Accessibility tree of session " + id + "\n")
                .contains(
                        "\napp \"order\" pid " + form.pid() + "\n[ref=e",
                        "] text_field \"Name\" value=\"Åse\"",
                        "button \"Locked\" (disabled)")
                .doesNotContain("hunter22");
        assertThat(seen.path("details"))
                .isEqualTo(
                        TestArguments.of("{session_id: %s, screen: {width: 1280, height: 800}, truncated: false}", id));
        assertThat(error(ACT, "action: 'invoke', ref: %s", ref("*[name='Pad']")))
                .startsWith("not_supported: ");
        assertThat(error(ACT, "action: 'invoke', ref: %s", ref("button[name='Locked']")))
                .startsWith("not_supported: ");
        assertThat(error(ACT, "action: 'set_value', text: 'x', ref: %s", ref("text_field[name='Serial']")))
                .startsWith("not_supported: ");
        assertThat(form.said()).noneMatch(line -> line.startsWith("Pad"));
        assertThat(bus.display.run("xdotool", "getmouselocation")).isEqualTo(pointer);
    }

    @Test
    void aGtk3ButtonThatRunsADialogIsPressedSafelyAndAMenuItemSaysThatItNeedsThePointer() {
        String script = SourceTree.root()
                .resolve("testkit/src/main/resources/dev/deskhand/testkit/modal-form.js")
                .toString();
        try (var _ = bus.display.start("gjs", "-m", script)) {
            assertThat(error(ACT, "action: 'invoke', ref: %s", refIn("modal", "menu_item")))
                    .startsWith("not_supported: ")
                    .contains("without the pointer", "coordinates");
            act("action: 'invoke', ref: %s", refIn("modal", "button[name='Ask']"));
            act("action: 'invoke', ref: %s", refIn("modal", "dialog[active='true'] button[name='Agree']"));
            refIn("modal", "static_text[name='Agreed']");
        }
    }

    private String refIn(String app, String selector) {
        String request = "{session_id: %s, app_name: %s, selector: %s}";
        return patiently()
                .ignoreExceptions()
                .until(
                        () -> client.call("computer::find", request, id, app, selector)
                                .path("tree")
                                .asString(),
                        tree -> tree.contains("[ref="))
                .replaceFirst("(?s).*?\\[ref=(\\w+)].*", "$1");
    }

    @Test
    void refsLiveUntilAReadReplacesThemOrAnyNativeSessionUsesThePointer() {
        String idle = ref("button[name='Idle A']");
        call("computer::screenshot", "");
        call("computer::observe", "");
        assertThat(call("computer::find", "app_name: 'order', selector: 'slider'")
                        .path("tree")
                        .asString())
                .endsWith("no matches");
        act("action: 'invoke', ref: %s", idle);
        String window = ref("window");
        assertThat(error(ACT, "action: 'invoke', ref: %s", idle)).startsWith("stale_ref: ");
        for (int again = 0; again < 2; again++) {
            assertThat(call("computer::find", "root_ref: %s, selector: 'button'", window)
                            .path("matches")
                            .asInt())
                    .isGreaterThan(4);
        }
        idle = ref("button[name='Idle A']");
        client.call(ACT, "{session_id: %s, action: 'move', x: 1, y: 1}", bus.start("{}"));
        assertThat(error(ACT, "action: 'invoke', ref: %s", idle)).startsWith("stale_ref: ");
        String vanishing = ref("button[name='Vanish']");
        act("action: 'invoke', ref: %s", vanishing);
        form.awaitSaid("Vanish pressed");
        assertThat(error(ACT, "action: 'invoke', ref: %s", vanishing)).startsWith("stale_ref: ");
        assertThat(form.said()).containsExactly("Idle A pressed", "Vanish pressed");
    }

    @Test
    void aSearchKeepsItsBudgetsAndWaitsForAProgram() {
        JsonNode cut = call("computer::find", "app_name: 'order', selector: 'link', max_nodes: 3");
        assertThat(cut.path("truncated").asBoolean()).isTrue();
        assertThat(cut.path("tree").asString()).contains("false negative");
        JsonNode shallow = call("computer::find", "app_name: 'order', selector: 'button', max_depth: 1");
        assertThat(List.of(
                        shallow.path("matches").asInt(),
                        shallow.path("truncated").asBoolean()))
                .containsExactly(0, false);
        var waiting = client.begin(
                "computer::find",
                "{session_id: %s, app_name: 'late', selector: %s, timeout_ms: 30000}",
                id,
                "check_box[visible='true']");
        try (var _ = new OrderForm(bus.display, "late")) {
            assertThat(waiting.join().at("/result/tree").asString())
                    .endsWith("check_box \"Urgent\" (unchecked) ← window \"late\"");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            act     | action: 'click', x: 1                              | invocation_failed: handler error: click requires `y`
            act     | action: 'click', x: 1.5, y: 1                      | invocation_failed: serialization error:
            act     | action: 'click', x: '1', y: 1                      | invocation_failed: serialization error:
            act     | x: 1                                               | invocation_failed: serialization error: missing field
            act     | action: 'wave'                                     | invocation_failed: handler error: unknown action
            act     | action: 'press', keys: []                          | invocation_failed: handler error:
            act     | action: 'press', keys: ['nokey']                   | invocation_failed: handler error:
            act     | action: 'click', x: 1, y: 1, ref: 'e1'             | invalid_input:
            act     | action: 'invoke', ref: 'e1', x: 1                  | invalid_input:
            act     | action: 'invoke', ref: 'e1', text: ''              | invalid_input:
            act     | action: 'invoke', ref: 'e1'                        | stale_ref:
            observe | include_image: false                               | invalid_input:
            observe | app_name: 'order'                                  | invalid_input:
            observe | include_a11y: true, max_nodes: 257                 | invalid_input:
            observe | include_a11y: true, max_depth: -1                  | invocation_failed: serialization error:
            observe | include_a11y: true, app_name: 'absent'             | invalid_input:
            find    | selector: 'buton'                                  | invalid_selector:
            find    | selector: '*', app_pid: 1, app_name: 'order'       | invalid_input:
            find    | selector: '*', app_pid: 1, timeout_ms: 30000       | invalid_input:
            find    | selector: '*', timeout_ms: 30001                   | invalid_input:
            find    | selector: '*', root_ref: 'e1', timeout_ms: 1       | invalid_input:
            run     | goal: ' ', app_name: 'order'                       | invalid_input:
            run     | goal: 'g'                                          | invalid_input:
            run     | goal: 'g', app_name: 'absent'                      | invalid_input:
            run     | goal: 'g', app_name: 'order', inputs: {a: 1}       | invocation_failed: serialization error:
            sessions::start | monitor: 5                                 | invocation_failed: handler error: monitor 5
            sessions::start | native: true, image: 'desktop'             | invocation_failed: handler error:
            sessions::start | image: 'desktop', endpoint: 'ws://127.0.0.1:1' | invocation_failed: handler error: no worker serves sandbox::create
            """)
    void aWrongRequestGetsItsCode(String function, String fields, String start) {
        assertThat(error("computer::" + function, fields)).startsWith(start);
    }

    @Test
    void anUnknownSessionIsAHandlersErrorAndNeverTheRealDesktop() {
        for (String unknown : List.of("c999", "native", "")) {
            assertThat(client.error("computer::screenshot", "{session_id: %s}", unknown))
                    .startsWith("invocation_failed: handler error: unknown session");
        }
    }

    @Test
    void theEmergencyStopRefusesInputOfEveryKind() {
        var pause = new PauseSwitch(new UserFolders(bus.display.environment()));
        String button = ref("button[name='Idle B']");
        judge.choosing("CLICK button \"Idle B\"");
        pause.engage();
        try {
            assertThat(error(ACT, "action: 'invoke', ref: %s", button)).contains("handler error: paused");
            assertThat(error(ACT, "action: 'click', x: 700, y: 400")).contains("handler error: paused");
            assertThat(error("computer::run", "goal: 'g', app_name: 'order'")).contains("handler error: paused");
            call("computer::screenshot", "");
        } finally {
            pause.lift();
        }
        act("action: 'invoke', ref: %s", ref("button[name='Idle A']"));
        form.awaitSaid("Idle A pressed");
        assertThat(form.said()).hasSize(1);
        assertThat(probe.events("press")).isEmpty();
    }

    @Test
    void aGestureThatIsRefusedEndsNoRef() {
        var pause = new PauseSwitch(new UserFolders(bus.display.environment()));
        String button = ref("button[name='Idle B']");
        pause.engage();
        try {
            assertThat(error(ACT, "action: 'move', x: 1, y: 1")).contains("paused");
        } finally {
            pause.lift();
        }
        act("action: 'invoke', ref: %s", button);
        form.awaitSaid("Idle B pressed");
    }

    @Test
    void aScreenshotLeavesNoFileForAnotherCallerToFetch() {
        call("computer::screenshot", "");
        assertThat(bus.scratch.workspace().resolve(".deskhand/out/computer")).doesNotExist();
    }

    @Test
    void subscribersHearOfTheSessionsThatTheyAskedFor() {
        var started = client.listen("computer::session-started", "null");
        var stopped = client.listen("computer::session-stopped", "{session_id: %s}", id);
        String other = bus.start("{}");
        client.call("computer::sessions::stop", "{session_id: %s}", other);
        call("computer::sessions::stop", "");
        patiently().until(() -> !stopped.events().isEmpty() && !started.events().isEmpty());
        assertThat(untimed(started.events()))
                .containsExactly(TestArguments.of(
                        "{session_id: %s, endpoint: 'native', os: 'linux', screen: {width: 1280, height: 800}}",
                        other));
        assertThat(untimed(stopped.events()))
                .containsExactly(TestArguments.of("{session_id: %s, reason: 'stopped'}", id));
        client.awaitState(
                client.subscribe("computer::session-started", TestArguments.of("{sesion_id: 'c1'}"), () -> {}),
                "refused");
        client.awaitState(client.subscribe("computer::frame-changed", TestArguments.of("{}"), () -> {}), "refused");
    }

    @Test
    void aSlowViewerSkipsFramesAndHoldsNobodyUp() {
        var release = new CompletableFuture<Boolean>();
        var slow = client.subscribe("computer::frame-changed", TestArguments.of("{session_id: %s}", id), release::join);
        client.awaitState(slow, "live");
        var quick = client.listen("computer::frame-changed", "{session_id: %s}", id);
        assertThat(call("computer::frame", "").path("frame_seq").asInt()).isZero();
        call("computer::screencast::start", "");
        call("computer::screencast::start", "");
        String count = ref("button[name='Count']");
        patiently()
                .until(() -> act("action: 'invoke', ref: %s", count) != null
                        && quick.events().size() >= 8);
        assertThat(quick.events().getFirst().propertyNames())
                .containsExactly(
                        "session_id",
                        "epoch",
                        "frame_seq",
                        "change",
                        "width",
                        "height",
                        "mime",
                        "bytes",
                        "timestamp",
                        "metadata");
        JsonNode frame = patiently()
                .until(
                        () -> call("computer::frame", ""),
                        now -> !call("computer::frame", "since_frame: %s", now.path("frame_seq"))
                                .has("frame"));
        assertThat(BusFixture.pictureIn(frame.path("frame")).getWidth()).isEqualTo(1280);
        call("computer::screencast::stop", "");
        release.complete(true);
        for (var viewer : List.of(quick, slow)) {
            patiently()
                    .until(() ->
                            viewer.events().getLast().path("change").asString().equals("cleared"));
        }
        assertThat(slow.events().size()).isLessThan(quick.events().size() - 3);
        assertThat(call("computer::frame", "").path("active").asBoolean()).isFalse();
        assertThat(bus.sessions()).containsExactly(id);
    }

    @Test
    void aRunFillsAndSubmitsTheFormWhileItsJudgeSeesNoInput() {
        var activity = client.listen("computer::activity", "{session_id: %s}", id);
        judge.choosing(
                "TYPE_TEXT text_field \"Name\"",
                "TYPE_TEXT text_field \"Key\"",
                "CLICK button \"Save\"",
                "DONE",
                "DONE");
        JsonNode request = TestArguments.of(
                "{session_id: %s, app_name: 'order', goal: 'Save Grace Hopper', inputs: {' name:': 'Grace Hopper', Password: 'cobol-59'}, timeout_ms: 99999999999999999999}",
                id);
        JsonNode reply = fitting(
                "computer::run", client.carrying("a=b, iii.judge.provider=local-1;p", "computer::run", request));
        assertThat(reply.path("status").asString()).as("%s", reply).isEqualTo("done");
        form.awaitSaid("Name=Grace Hopper", "Key=cobol-59", "Save pressed");
        assertThat(reply.path("steps").findValuesAsString("operation"))
                .containsExactly("TYPE_TEXT", "TYPE_TEXT", "CLICK");
        assertThat(reply.at("/steps/2/target").asString()).isEqualTo("button \"Save\" ← window \"order\"");
        assertThat(reply.path("tree").asString())
                .contains("Saved for Grace Hopper")
                .doesNotContain("cobol");
        assertThat(judge.requests().toString())
                .contains("Saved for [input  name:]", "\"provider\":\"local-1\"")
                .doesNotContain("Grace", "cobol");
        patiently()
                .untilAsserted(
                        () -> assertThat(Json.array().addAll(activity.events()).findValuesAsString("step"))
                                .containsExactlyInAnyOrder("1", "2", "3"));
        Matcher live = Pattern.compile("ref=(\\w+)] button \"Idle B\"")
                .matcher(reply.path("tree").asString());
        assertThat(live.find()).isTrue();
        act("action: 'invoke', ref: %s", live.group(1));
        form.awaitSaid("Idle B pressed");
    }

    @Test
    void aRunHoldsItsSessionAndIsInterruptedByThePointerOrAStop() {
        judge.choosing().then(request -> {
            assertThat(error("computer::run", "goal: 'g', app_name: 'order'")).startsWith("busy: ");
            act("action: 'move', x: 1, y: 1");
            return ScriptedJudge.reply(request, "CLICK button \"Save\"", 0.9);
        });
        assertThat(call("computer::run", "goal: 'g', app_name: 'order'")
                        .path("reason")
                        .asString())
                .contains("pointer");
        judge.choosing().then(request -> {
            call("computer::sessions::stop", "");
            return ScriptedJudge.reply(request, "CLICK button \"Save\"", 0.9);
        });
        assertThat(call("computer::run", "goal: 'g', app_name: 'order'")
                        .path("status")
                        .asString())
                .isEqualTo("interrupted");
        assertThat(form.said()).isEmpty();
    }

    @Test
    void aProviderThatFailsIsLeftAloneForAWhile() {
        judge.choosing().then(_ -> TestArguments.of("{status: 'error', code: 'missing_key'}"));
        JsonNode request = TestArguments.of("{session_id: %s, app_name: 'order', goal: 'g'}", id);
        for (String reason : List.of("failed (missing_key", "is paused")) {
            JsonNode reply = client.carrying("iii.judge.provider=broken", "computer::run", request);
            assertThat(reply.path("status").asString()).isEqualTo("judge_unavailable");
            assertThat(reply.path("reason").asString()).contains(reason);
            assertThat(reply.path("tree").asString()).contains("button \"Save\"");
        }
        assertThat(judge.requests()).hasSize(1);
    }

    private String ref(String selector) {
        return bus.ref(id, "order", selector);
    }

    private String act(String fields, Object... values) {
        return call(ACT, fields, values).path("detail").asString();
    }

    private JsonNode call(String function, String fields, Object... values) {
        return fitting(function, client.call(function, request(fields), values));
    }

    private String error(String function, String fields, Object... values) {
        return client.error(function, request(fields), values);
    }

    private String request(String fields) {
        return "{session_id: '" + id + "'" + (fields.isEmpty() ? "" : ", " + fields) + "}";
    }

    /** Every reply is held against the schema that its function registered. */
    private JsonNode fitting(String function, JsonNode reply) {
        assertFits(reply, offered.get(function).required("response_format"));
        return reply;
    }

    private static void assertFits(JsonNode value, JsonNode schema) {
        String type = schema.path("type").asString();
        assertThat(value.getNodeType().name()).as("%s", value).isEqualToIgnoringCase(type.replace("integer", "number"));
        if (value.isObject()) {
            assertThat(value.propertyNames())
                    .containsAll(schema.path("required")
                            .valueStream()
                            .map(JsonNode::asString)
                            .toList());
            value.forEachEntry(
                    (name, inner) -> assertFits(inner, schema.path("properties").required(name)));
        } else {
            value.forEach(item -> assertFits(item, schema.path("items")));
        }
    }

    private static List<JsonNode> untimed(List<JsonNode> events) {
        return events.stream()
                .<JsonNode>map(event -> {
                    assertThat(event.path("timestamp").asLong()).isPositive();
                    return ((ObjectNode) event).without(List.of("timestamp", "metadata"));
                })
                .toList();
    }
}
