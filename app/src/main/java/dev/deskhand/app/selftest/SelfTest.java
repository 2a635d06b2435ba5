package dev.deskhand.app.selftest;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.desktop.driver.Clipboard;
import dev.deskhand.desktop.session.DesktopSessions;
import dev.deskhand.drivers.common.Polling;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.imaging.ImageCodec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The steps, through the tools that an agent has. The findings name nothing of the user's own windows or clipboard. */
public final class SelfTest {
    private static final String ASCII = "Hello <a@b.c> ^`~ {1|2}";
    private static final String WORLD = " Grüße привет 你好";

    /** Java's windows drop it on X11, whoever types it. */
    private static final String EMOJI = "😀";

    private static final String PASTED = "pasted 貼る";
    private static final Set<Code> LACKS = Set.of(Code.NOT_SUPPORTED, Code.NO_TREE);

    /** The steps that a working desktop may lack. */
    private static final Set<String> OPTIONAL = Set.of("Windows", "Typing beyond the layout", "Clipboard", "Elements");

    private static final Duration DRAWING = Duration.ofSeconds(20);
    private static final Duration RESTING = Duration.ofMillis(500);
    private static final int CONSENT_MILLIS = 120_000;

    private final ToolConnection connection;
    private final DesktopSessions sessions;
    private final List<DoctorFinding> findings = new ArrayList<>();

    /** Names the window in each call, on a desktop that lists windows. */
    private Map<String, Object> window = Map.of();

    private Point target = new Point(0, 0);
    /** Names the screenshot that the target is a point of. */
    private Map<String, Object> screenshot = Map.of();

    private String platform = "";
    private String driver = "";

    private SelfTest(ToolConnection connection, DesktopSessions sessions) {
        this.sessions = sessions;
        this.connection = connection;
    }

    public static List<DoctorFinding> run(ToolConnection connection, DesktopSessions sessions) {
        var test = new SelfTest(connection, sessions);
        if (test.step("Desktop", test::describe) && test.step("Permissions", test::permit)) {
            try (var testWindow = new TestWindowProcess(connection.caller(), test.driver.equals("wayland-wlroots"))) {
                test.drive(testWindow);
            }
        }
        return test.findings;
    }

    private void drive(TestWindowProcess testWindow) {
        if (!step("Test window", () -> {
            testWindow.awaitShown();
            return "opened";
        })) {
            return;
        }
        if (driver.equals("wayland-portal")) {
            findings.add(DoctorFinding.limited("Windows", "not tried: this desktop cannot list Java's windows", ""));
        } else {
            step("Windows", () -> findWindow(testWindow));
        }
        if (step("Capture", this::findTarget) && step("Click", () -> click(testWindow))) {
            step("Wheel", () -> scroll(testWindow));
            step("Drag", () -> drag(testWindow));
            if (step("Typing", () -> type(testWindow, ASCII, ASCII))) {
                String world = platform.equals("linux") ? WORLD : WORLD + EMOJI;
                step("Typing beyond the layout", () -> type(testWindow, world, ASCII + world));
                step("Shortcuts", () -> shortcut(testWindow));
                step("Clipboard", () -> paste(testWindow));
            }
        }
        if (platform.equals("linux")) {
            findings.add(DoctorFinding.limited("Elements", "not tried: Java's windows expose none on Linux", ""));
        } else {
            step("Elements", () -> elements(testWindow));
        }
    }

    private String describe() {
        JsonNode status = facts(call("computer_status", Map.of()));
        platform = status.path("platform").asString();
        driver = status.path("driver").asString();
        String system = Stream.of("os.name", "os.version", "os.arch")
                .map(System::getProperty)
                .collect(Collectors.joining(" "));
        return system
                + ", driver " + driver + ", monitors "
                + facts(call("computer_displays", Map.of())).path("displays");
    }

    private String permit() {
        Result result = call("computer_permissions", Map.of("request", true, "timeout_ms", CONSENT_MILLIS));
        if (result.metadata().containsKey("next_action")) {
            throw new Failure(Code.PERMISSION_DENIED, result.text(), "then run the test again");
        }
        return "granted";
    }

    private String findWindow(TestWindowProcess testWindow) {
        Supplier<Optional<JsonNode>> own = () -> facts(call("computer_windows", Map.of("app", TestWindow.TITLE)))
                .path("windows")
                .valueStream()
                .filter(one -> one.path("pid").asLong() == testWindow.pid()
                        || one.path("pid").asLong() == 0)
                .findFirst();
        Polling.until(
                DRAWING,
                Deadline.after(DRAWING.multipliedBy(3)),
                () -> own.get().isPresent());
        JsonNode listed = own.get().orElseThrow(() -> wrong("the test's window is not listed"));
        window = Map.of("window_id", listed.path("id").asLong());
        call("computer_focus", window);
        testWindow.expect("focus", "true"::equals);
        return "listed and focused";
    }

    /** The target counts as found once it has stopped moving. */
    private String findTarget() {
        Deadline limit = Deadline.after(DRAWING);
        Optional<Point> before = Optional.empty();
        while (!limit.expired()) {
            Result shot = call("computer_screenshot", Map.of("max_dimension", 0));
            Optional<Point> at = ClickTargetFinder.in(
                    ImageCodec.decode(shot.images().getFirst().data()));
            if (at.isPresent() && at.equals(before)) {
                screenshot = Map.of(
                        "screenshot_id", facts(shot).path("screenshot_id").asString());
                target = at.get();
                return "the target is in the screenshot";
            }
            before = at;
            limit.idle(RESTING);
        }
        throw wrong("the screenshot does not show the test window's target");
    }

    private String click(TestWindowProcess testWindow) {
        call("computer_click", screenshot, Map.of("x", target.x(), "y", target.y()));
        String miss = testWindow.expect("miss", distance -> Integer.parseInt(distance) <= 2);
        testWindow.expect("focus", "true"::equals);
        return "landed " + miss + " px from the target's centre";
    }

    private String scroll(TestWindowProcess testWindow) {
        call("computer_scroll", screenshot, Map.of("x", target.x(), "y", target.y(), "direction", "down"));
        return "scrolled " + testWindow.expect("wheel", "down"::equals);
    }

    private String drag(TestWindowProcess testWindow) {
        int y = target.y();
        call(
                "computer_drag",
                screenshot,
                Map.of("from_x", target.x(), "from_y", y, "to_x", target.x() + 15, "to_y", y));
        testWindow.expect("dragged", "true"::equals);
        return "arrived";
    }

    private String type(TestWindowProcess testWindow, String text, String whole) {
        testWindow.expect("focus", "true"::equals);
        call("computer_type", window, Map.of("text", text));
        testWindow.expect("text", whole::equals);
        return "exact";
    }

    private String shortcut(TestWindowProcess testWindow) {
        press(testWindow, "a");
        type(testWindow, "x", "x");
        return "select all works";
    }

    private String paste(TestWindowProcess testWindow) {
        // The tool would cut a long text.
        Clipboard clipboard = sessions.all().getFirst().desktop().clipboard();
        Optional<String> before = clipboard.read(Deadline.after(DRAWING));
        call("computer_clipboard", Map.of("text", PASTED));
        try {
            press(testWindow, "v");
            testWindow.expect("text", text -> text.endsWith(PASTED));
            return "set and pasted";
        } finally {
            before.ifPresent(text -> clipboard.write(text, Deadline.after(DRAWING)));
        }
    }

    private String elements(TestWindowProcess testWindow) {
        Map<String, Object> scope = Map.of("app_pid", testWindow.pid());
        if (call("computer_observe", scope).text().contains(TestWindow.PASSWORD)) {
            throw wrong("the outline shows a password");
        }
        String button = "button[name=\"" + TestWindow.BUTTON + "\"]";
        call("computer_act", scope, Map.of("action", "invoke", "selector", button));
        testWindow.expect("pressed", "true"::equals);
        return "a button was found and pressed, and the password stayed hidden";
    }

    private void press(TestWindowProcess testWindow, String letter) {
        testWindow.expect("focus", "true"::equals);
        call("computer_key", window, Map.of("keys", List.of(platform.equals("darwin") ? "cmd" : "ctrl", letter)));
    }

    private boolean step(String subject, Supplier<String> work) {
        try {
            findings.add(DoctorFinding.ok(subject, work.get()));
            return true;
        } catch (Failure failure) {
            boolean lacking = LACKS.contains(failure.code()) && OPTIONAL.contains(subject);
            var level = lacking ? DoctorFinding.Level.LIMITED : DoctorFinding.Level.BROKEN;
            findings.add(new DoctorFinding(level, subject, failure.reason(), failure.nextStep()));
            return false;
        }
    }

    private Result call(String tool, Map<String, Object> arguments) {
        return call(tool, arguments, Map.of());
    }

    private Result call(String tool, Map<String, Object> some, Map<String, Object> more) {
        var arguments = new HashMap<>(some);
        arguments.putAll(more);
        arguments.put("session_id", "native");
        Result result = connection.call(tool, Json.tree(arguments));
        if (!result.ok()) {
            Code code = LACKS.stream().filter(result::failedWith).findFirst().orElse(Code.EFFECT_UNKNOWN);
            throw new Failure(code, result.text(), "");
        }
        return result;
    }

    private static JsonNode facts(Result result) {
        return Json.tree(result.metadata());
    }

    private static Failure wrong(String what) {
        return new Failure(Code.EFFECT_UNKNOWN, what, "send us this report");
    }
}
