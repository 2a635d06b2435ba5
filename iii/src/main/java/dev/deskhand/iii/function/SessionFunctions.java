package dev.deskhand.iii.function;

import static java.util.Objects.requireNonNullElse;

import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.DesktopDrivers;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.desktop.session.ComputerSettings;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.desktop.session.StartOptions;
import dev.deskhand.iii.function.FunctionRegistrar.Audience;
import dev.deskhand.iii.function.FunctionRegistrar.Route;
import dev.deskhand.iii.session.BusSession;
import dev.deskhand.iii.session.BusSessions;
import dev.deskhand.ui.geometry.Point;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sessions, displays and the screencast. */
record SessionFunctions(BusSessions stations) {
    private static final Duration PROBE_LIMIT = Duration.ofMillis(1500);
    private static final Duration HOST_LIMIT = Duration.ofSeconds(10);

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

    record Frame(
            @Inline SessionRequest of,

            @Arg(value = "Leave the image out if it is still this one", min = 0) @Nullable
            Long sinceFrame) {}

    void offerAt(FunctionRegistrar registrar) {
        registrar.offer(
                "computer::sessions::start",
                Audience.AGENTS,
                "Start a desktop session: this machine, a sandbox (image) or a remote desktop (endpoint).",
                Start.class,
                _ -> plain("computer_start"),
                (start, call, _) -> describe(stations.start(wishOf(start, call), call)));
        registrar.offer(
                "computer::sessions::list",
                Audience.AGENTS,
                "List the sessions, oldest first.",
                Nothing.class,
                _ -> plain("computer_sessions"),
                (_, _, _) -> Map.of(
                        "sessions",
                        stations.all().stream().map(SessionFunctions::listed).toList()));
        registrar.offer(
                "computer::sessions::stop",
                Audience.AGENTS,
                "Stop a session. A sandbox is discarded.",
                SessionRequest.class,
                _ -> plain("computer_stop"),
                (of, _, _) -> Map.of("ok", true, "was_running", stations.stop(of.sessionId())));
        registrar.offer(
                "computer::displays",
                Audience.AGENTS,
                "List this machine's monitors.",
                Nothing.class,
                _ -> plain("computer_displays"),
                (_, call, _) -> Map.of("displays", displays(call)));
        registrar.offer(
                "computer::screencast::start",
                Audience.PLUMBING,
                "Start capturing a session's frames.",
                SessionRequest.class,
                _ -> plain("computer_screenshot"),
                (of, _, _) -> {
                    stations.named(of.sessionId()).cast(true);
                    return Map.of("ok", true);
                });
        registrar.offerUnchecked(
                "computer::screencast::stop", "Stop capturing, and drop the frame.", SessionRequest.class, of -> {
                    stations.find(of.sessionId()).ifPresent(station -> station.cast(false));
                    return Map.of("ok", true);
                });
        registrar.offerUnchecked(
                "computer::frame",
                "Read a session's newest frame.",
                Frame.class,
                frame -> stations.named(frame.of.sessionId()).screencast().fetch(frame.sinceFrame));
    }

    private static Route plain(String tool) {
        return new Route(tool, BusErrorMapping.PLAIN);
    }

    private StartOptions wishOf(Start start, Call call) {
        if (start.here && (start.image != null || start.endpoint != null)) {
            throw Failure.invalid("native goes with neither image nor endpoint", "give one of the three");
        }
        ComputerSettings settings = call.settings(ComputerSettings.SECTION);
        String image = start.here ? null : start.image != null ? start.image : settings.sandboxImage();
        String endpoint = start.here ? DesktopSession.NATIVE : image != null ? null : start.endpoint;
        return switch (new StartOptions(image, endpoint, start.os, null, null, null, null)
                .toRequest(call.caller(), settings)) {
            case DesktopDrivers.Request.Sandbox _ ->
                new StartOptions(image, null, requireNonNullElse(start.os, "linux"), null, null, null, null);
            case DesktopDrivers.Request.Remote remote ->
                new StartOptions(null, endpoint, remote.os(), null, null, null, null);
            case DesktopDrivers.Request.Native _ ->
                stations.onHost(
                        call,
                        desktop -> new StartOptions(
                                null,
                                DesktopSession.NATIVE,
                                requireNonNullElse(start.os, systemOf(desktop)),
                                monitorOf(
                                        start.monitor, desktop, call.deadline().within(HOST_LIMIT)),
                                null,
                                null,
                                null));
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

    private List<Map<String, Object>> displays(Call call) {
        try {
            List<Display> all = stations.onHost(
                    call, desktop -> desktop.screen().displays(call.deadline().within(HOST_LIMIT)));
            return all.stream()
                    .map(display -> Map.<String, Object>of(
                            "index",
                            all.indexOf(display),
                            "name",
                            display.name(),
                            "primary",
                            display.primary(),
                            "builtin",
                            false,
                            "width",
                            display.width(),
                            "height",
                            display.height()))
                    .toList();
        } catch (Failure _) {
            return List.of();
        }
    }

    private static Map<String, Object> listed(BusSession station) {
        Map<String, Object> facts = describe(station);
        facts.put("created_ms", station.createdMs());
        facts.put("last_used_ms", station.session().lastUsed().toEpochMilli());
        facts.put("screencast_active", station.screencast().active());
        return facts;
    }

    private static Map<String, Object> describe(BusSession station) {
        Map<String, Object> facts = station.facts();
        facts.put("semantic", semantic(station));
        facts.put(
                "coordinates",
                station.hasPixels()
                        ? Map.of("supported", true)
                        : Map.of("supported", false, "reason", BusSession.NO_PIXELS));
        return facts;
    }

    /** A bus that answers with accessibility switched off still counts as support, with a warning. */
    private static Map<String, Object> semantic(BusSession station) {
        try {
            Elements elements = station.inspector().desktop().elements();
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
