package dev.deskhand.iii.function;

import static java.util.Objects.requireNonNullElse;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Result;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.DesktopDrivers;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.desktop.session.StartOptions;
import dev.deskhand.iii.session.BusSession;
import dev.deskhand.iii.session.BusSessions;
import dev.deskhand.ui.geometry.Point;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Sessions and displays. */
record SessionFunctions(BusSessions sessions, BusTools tools) {
    private static final Duration PROBE_LIMIT = Duration.ofMillis(1500);

    /** The most that the tool allows, since a guest may need minutes to boot. */
    private static final int START_MS = 300_000;

    record Start(
            @Arg(value = "Boot a sandboxed desktop from this image; it beats endpoint", min = 0) @Nullable
            String image,

            @Arg(value = "Executor of a remote desktop", min = 0) @Nullable
            String endpoint,

            @Arg(value = "Label only", min = 0) @Nullable String os,

            @Arg(value = "Index from computer::displays; native only", min = 0, max = BusRequestReader.UINT) @Nullable
            Long monitor,

            @Arg(name = "native", value = "Drive this machine, whatever the configured default", orElse = "false")
            boolean here) {}

    record Nothing() {}

    void offerAt(ComputerFunctions functions) {
        functions.offer("computer::sessions::start", Start.class, start -> {
            Result started = tools.call("computer_start", argumentsOf(start));
            return describe(sessions.announceStart(BusTools.valueOf(started, DesktopSession.class)));
        });
        functions.offer("computer::sessions::list", Nothing.class, _ -> {
            // Only who may list sessions with the tool may see these.
            var _ = tools.call("computer_sessions", Json.object());
            return Map.of(
                    "sessions",
                    sessions.all().stream().map(SessionFunctions::listed).toList());
        });
        functions.offer("computer::sessions::stop", SessionRequest.class, of -> {
            boolean wasRunning = sessions.find(of.sessionId()).map(this::stop).orElse(false);
            return Map.of("ok", true, "was_running", wasRunning);
        });
        functions.offer("computer::displays", Nothing.class, _ -> Map.of("displays", displays()));
    }

    private boolean stop(BusSession session) {
        return Boolean.TRUE.equals(
                tools.call("computer_stop", BusTools.on(session)).metadata().get("was_running"));
    }

    /** Unlike the tool, the bus lets an image beat an endpoint, even one from the settings. */
    private ObjectNode argumentsOf(Start start) {
        if (start.here && (start.image != null || start.endpoint != null)) {
            throw Failure.invalid("native goes with neither image nor endpoint", "give one of the three");
        }
        String image = start.here
                ? null
                : start.image != null ? start.image : sessions.settings().sandboxImage();
        String endpoint = start.here ? DesktopSession.NATIVE : image != null ? null : start.endpoint;
        ObjectNode arguments =
                Json.object().put("image", image).put("endpoint", endpoint).put("timeout_ms", START_MS);
        return switch (sessions.requestFor(new StartOptions(image, endpoint, start.os, null, null, null, null))) {
            case DesktopDrivers.Request.Sandbox _ -> arguments.put("os", requireNonNullElse(start.os, "linux"));
            case DesktopDrivers.Request.Remote remote -> arguments.put("os", remote.os());
            case DesktopDrivers.Request.Native _ -> {
                // The real desktop is not looked at for a start that would be refused.
                var _ = tools.call("computer_start", arguments.deepCopy().put("dry_run", true));
                yield sessions.onHost((desktop, deadline) -> arguments
                        .put("endpoint", DesktopSession.NATIVE)
                        .put("os", requireNonNullElse(start.os, systemOf(desktop)))
                        .put("monitor", monitorOf(start.monitor, desktop, deadline)));
            }
        };
    }

    private static String systemOf(Desktop desktop) {
        String platform = desktop.describe().platform();
        return platform.equals("darwin") ? "macos" : platform.equals("win32") ? "windows" : platform;
    }

    /** The one that was asked for, else the one under the pointer if there is a choice. */
    private static @Nullable Integer monitorOf(@Nullable Long index, Desktop desktop, Deadline deadline) {
        if (index != null) {
            List<Display> displays = desktop.screen().displays(deadline);
            if (index >= displays.size()) {
                throw Failure.invalid("monitor " + index + " is out of range", "use 0 to " + (displays.size() - 1));
            }
            return displays.get(index.intValue()).id();
        }
        try {
            List<Display> displays = desktop.screen().displays(deadline);
            Point pointer = displays.size() > 1 ? desktop.input().pointer(deadline) : null;
            return displays.stream()
                    .filter(display -> pointer != null && display.bounds().contains(pointer))
                    .map(Display::id)
                    .findFirst()
                    .orElse(null);
        } catch (Failure _) {
            return null;
        }
    }

    /** None where the real desktop cannot be seen or may not be used; an error only if the tool itself is withheld. */
    private ArrayNode displays() {
        ArrayNode listed = Json.array();
        try {
            Result result = tools.call("computer_displays", Json.object().put("session_id", DesktopSession.NATIVE));
            for (JsonNode display : Json.tree(result.metadata()).path("displays")) {
                listed.add(Json.object()
                        .put("index", listed.size())
                        .put("builtin", false)
                        .setAll(((ObjectNode) display).retain("name", "primary", "width", "height")));
            }
        } catch (Failure failure) {
            if (failure.code() == Code.POLICY_DENIED
                    && !tools.connection().caller().sandboxOnly()) {
                throw failure;
            }
        }
        return listed;
    }

    private static Map<String, Object> listed(BusSession session) {
        Map<String, Object> facts = describe(session);
        facts.put("created_ms", session.createdMs());
        facts.put("last_used_ms", session.session().lastUsed().toEpochMilli());
        facts.put("screencast_active", session.screencast().active());
        return facts;
    }

    private static Map<String, Object> describe(BusSession session) {
        Map<String, Object> facts = session.facts();
        facts.put("semantic", semantic(session));
        String noScreen = "this Wayland login lends neither its screen nor its pointer and keys";
        facts.put(
                "coordinates",
                session.screen().width() > 0
                        ? Map.of("supported", true)
                        : Map.of("supported", false, "reason", noScreen));
        return facts;
    }

    /** A bus that answers with accessibility switched off still counts as support, with a warning. */
    private static Map<String, Object> semantic(BusSession session) {
        try {
            Elements elements = session.elements().desktop().elements();
            DoctorFinding finding = elements.support(Deadline.after(PROBE_LIMIT));
            if (finding.level() == DoctorFinding.Level.OK) {
                return Map.of("supported", true);
            }
            var _ = elements.nextChange(Deadline.after(PROBE_LIMIT));
            return Map.of("supported", true, "reason", finding.detail() + "; " + finding.cure());
        } catch (Failure failure) {
            return Map.of("supported", false, "reason", failure.reason() + "; " + failure.nextStep());
        }
    }
}
