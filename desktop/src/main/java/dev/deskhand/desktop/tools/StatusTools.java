package dev.deskhand.desktop.tools;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Finding;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.Permissions;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What works on a desktop, and what the system permits. Neither tool captures or sends anything. */
final class StatusTools {
    private static final Set<String> UNAVAILABLE = Stream.of(
                    Code.NO_DISPLAY,
                    Code.DISPLAY_LOST,
                    Code.UNSUPPORTED_SESSION,
                    Code.DRIVER_UNAVAILABLE,
                    Code.SANDBOX_FAILED,
                    Code.PERMISSION_DENIED)
            .map(Code::wireName)
            .collect(Collectors.toUnmodifiableSet());
    private static final List<String> SEEING = List.of("screenshot", "displays");
    private static final List<String> ARRANGING = List.of("windows", "focus");
    private static final List<String> ACTING = List.of("click", "move", "type", "key", "scroll", "drag");

    record Status(@Inline Common common) {}

    record Asking(
            @Arg(value = "Ask the system for what is missing", orElse = "false")
            boolean request,

            @Inline Common common) {}

    private final Desk desk;

    StatusTools(Desk desk) {
        this.desk = desk;
    }

    List<Tool<?>> tools() {
        return List.of(
                Tool.of(
                                "computer_status",
                                Tool.Effect.READS,
                                "Say what works on this desktop, and how to mend the rest.",
                                Status.class,
                                this::status)
                        .in(Desk.READING),
                Tool.of(
                                "computer_permissions",
                                Tool.Effect.ADDS,
                                "Check that the system lets Deskhand send input.",
                                Asking.class,
                                this::permissions)
                        .in(Desk.READING));
    }

    private Result status(Status status, Call call) {
        try {
            return desk.read(
                    status.common(),
                    call,
                    (session, deadline) -> Plan.of("report the status", () -> {
                        Desktop desktop = session.desktop();
                        Optional<Permissions.Granted> granted =
                                desktop.permissions().map(system -> system.check(deadline));
                        return report(
                                call.caller(),
                                granted,
                                Map.of(
                                        "platform",
                                        desktop.describe().platform(),
                                        "driver",
                                        desktop.describe().driver(),
                                        "session_id",
                                        session.id()),
                                obstacle(() -> desktop.screen().displays(deadline))
                                        .or(() -> withheld(granted, Permissions.Granted::capture)),
                                obstacle(() -> desktop.windows().list(deadline)),
                                withheld(granted, Permissions.Granted::input)
                                        .or(() -> obstacle(() -> probeInput(desktop, deadline))),
                                accessibility(desktop, deadline));
                    }));
        } catch (Failure failure) {
            if (!UNAVAILABLE.contains(failure.code().wireName())) {
                throw failure;
            }
            var everywhere = Optional.of(failure);
            return report(
                    call.caller(),
                    Optional.empty(),
                    Map.of("platform", ComputerFamily.hostPlatform(), "driver", "none"),
                    everywhere,
                    everywhere,
                    everywhere,
                    Finding.limited("accessibility", failure));
        }
    }

    private static Result report(
            Caller caller,
            Optional<Permissions.Granted> granted,
            Map<String, String> identity,
            Optional<Failure> seeing,
            Optional<Failure> arranging,
            Optional<Failure> acting,
            Finding accessibility) {
        var operations = new LinkedHashMap<String, Object>();
        SEEING.forEach(name -> operations.put(name, operation(seeing)));
        ARRANGING.forEach(name -> operations.put(name, operation(arranging)));
        ACTING.forEach(name -> operations.put(name, operation(acting)));
        Optional<Failure> first = seeing.or(() -> acting).or(() -> arranging);

        var report = new LinkedHashMap<String, @Nullable Object>(new TreeMap<>(identity));
        report.put("supported", seeing.isEmpty() && acting.isEmpty());
        report.put(
                "install_hint",
                first.map(failure -> failure.reason() + "; " + failure.nextStep())
                        .orElse(null));
        report.put("operations", operations);
        var elements = new LinkedHashMap<String, Object>();
        elements.put("enabled", accessibility.level() == Finding.Level.OK);
        if (accessibility.level() != Finding.Level.OK) {
            elements.put("reason", accessibility.detail());
            elements.put("cure", accessibility.cure());
        }
        report.put("accessibility", elements);
        var helpers = new TreeMap<String, Boolean>();
        Stream.of("bwrap", "Xvfb", "openbox", "slirp4netns")
                .forEach(name ->
                        helpers.put(name, caller.environment().program(name).isPresent()));
        report.put("helpers", helpers);
        report.put("input_permission", permission(acting.isEmpty()));
        report.put(
                "screen_capture", granted.map(now -> permission(now.capture())).orElse(Map.of("checked", false)));
        report.put("serialization", "per desktop, across processes");
        return Result.of(Json.write(report)).with(report);
    }

    private Result permissions(Asking asking, Call call) {
        return desk.read(
                asking.common(),
                call,
                (session, deadline) -> Plan.of("check the permissions", () -> {
                    Optional<Permissions> system = session.desktop().permissions();
                    if (system.isPresent()) {
                        return ask(system.get(), asking.request(), deadline);
                    }
                    probeInput(session.desktop(), deadline);
                    return Result.of("Input is permitted; this desktop has nothing to ask for.")
                            .with(Map.of("granted", true, "input_permission", permission(true)))
                            .with(Map.of("screen_capture", Map.of("checked", false), "permission_requested", false));
                }));
    }

    private static Result ask(Permissions system, boolean request, Deadline deadline) {
        Permissions.Granted now = system.check(deadline);
        boolean requested = request && !(now.input() && now.capture());
        if (requested) {
            system.request(deadline);
            now = system.check(deadline);
        }
        String state = "Input is " + (now.input() ? "" : "not ") + "permitted, and screen capture is "
                + (now.capture() ? "" : "not ") + "permitted.";
        Result result = Result.of(state)
                .with(Map.of("granted", now.input(), "input_permission", permission(now.input())))
                .with(Map.of("screen_capture", permission(now.capture()), "permission_requested", requested));
        if (now.input() && now.capture()) {
            return result;
        }
        return requested
                ? result.plusLine("The user must " + now.instruction() + "; then check again.")
                        .with(
                                "next_action",
                                Map.of(
                                        "type",
                                        "user_action",
                                        "instruction",
                                        now.instruction(),
                                        "recheck",
                                        Map.of("tool", "computer_permissions", "args", Map.of())))
                : result.plusLine("Call this again with request true to have the system ask the user.")
                        .with("next_action", Permissions.ASK);
    }

    private static Optional<Failure> withheld(
            Optional<Permissions.Granted> granted, Predicate<Permissions.Granted> has) {
        return granted.filter(has.negate())
                .map(now -> new Failure(
                        Code.PERMISSION_DENIED,
                        "the user has yet to " + now.instruction(),
                        "call computer_permissions with request true"));
    }

    private static Finding accessibility(Desktop desktop, Deadline deadline) {
        try {
            return desktop.elements().support(deadline.within(Duration.ofSeconds(2)));
        } catch (Failure failure) {
            deadline.checkCancelled();
            return Finding.limited("accessibility", failure);
        }
    }

    private static void probeInput(Desktop desktop, Deadline deadline) {
        desktop.input().validate(new Gesture.Scroll(null, Gesture.Direction.DOWN, 1), deadline);
    }

    private static Optional<Failure> obstacle(Runnable probe) {
        try {
            probe.run();
            return Optional.empty();
        } catch (Failure failure) {
            if (failure.code() == Code.CANCELLED) {
                throw failure;
            }
            return Optional.of(failure);
        }
    }

    private static Map<String, Object> operation(Optional<Failure> obstacle) {
        return obstacle.<Map<String, Object>>map(failure -> new TreeMap<>(
                        Map.of("planned", false, "reason", failure.code().wireName())))
                .orElse(Map.of("planned", true));
    }

    private static Map<String, Object> permission(boolean granted) {
        return new TreeMap<>(Map.of("checked", true, "granted", granted));
    }
}
