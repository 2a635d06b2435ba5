package dev.deskhand.desktop.tools;

import static dev.deskhand.desktop.tools.PermissionsTool.permission;
import static dev.deskhand.desktop.tools.PermissionsTool.probeInput;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.desktop.control.DesktopTraits;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.SystemPermissions.Granted;
import dev.deskhand.desktop.session.DesktopSession;
import java.time.Duration;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What works on a desktop. It captures and sends nothing. */
record DesktopStatusTool(DesktopCalls calls) {
    private static final Set<Code> UNAVAILABLE = EnumSet.of(
            Code.NO_DISPLAY,
            Code.DISPLAY_LOST,
            Code.UNSUPPORTED_SESSION,
            Code.DRIVER_UNAVAILABLE,
            Code.SANDBOX_FAILED,
            Code.PERMISSION_DENIED);
    private static final List<String> SEEING = List.of("screenshot", "displays");
    private static final List<String> ARRANGING = List.of("windows", "focus");
    private static final List<String> ACTING = List.of("click", "move", "type", "key", "scroll", "drag");
    private static final List<String> HELPERS = List.of("bwrap", "Xvfb", "openbox", "slirp4netns");

    Tool<?> tool() {
        return DesktopTraits.READ.tool(
                "computer_status",
                Tool.Effect.READS,
                "Say what works on this desktop, and how to mend the rest.",
                SessionArguments.class,
                this::status);
    }

    private Result status(SessionArguments common, Call call) {
        try {
            return calls.read(
                    common, call, "report the status", (session, deadline) -> probe(session, call.caller(), deadline));
        } catch (Failure failure) {
            if (!UNAVAILABLE.contains(failure.code())) {
                throw failure;
            }
            var all = Optional.of(failure);
            DoctorFinding elements = DoctorFinding.limited("accessibility", failure);
            return report(call.caller(), Optional.empty(), DesktopCalls.noIdentity(), all, all, all, elements);
        }
    }

    private static Result probe(DesktopSession session, Caller caller, Deadline deadline) {
        Desktop desktop = session.desktop();
        Optional<Granted> granted = desktop.permissions().map(system -> system.check(deadline));
        var seeing = obstacle(() -> desktop.screen().displays(deadline)).or(() -> withheld(granted, Granted::capture));
        var arranging = obstacle(() -> desktop.windows().list(deadline));
        var acting = withheld(granted, Granted::input).or(() -> obstacle(() -> probeInput(desktop, deadline)));
        DoctorFinding elements = accessibility(desktop, deadline);
        return report(caller, granted, DesktopCalls.identity(session), seeing, arranging, acting, elements);
    }

    private static Result report(
            Caller caller,
            Optional<Granted> granted,
            Map<String, String> identity,
            Optional<Failure> seeing,
            Optional<Failure> arranging,
            Optional<Failure> acting,
            DoctorFinding accessibility) {
        var operations = new LinkedHashMap<String, Object>();
        SEEING.forEach(name -> operations.put(name, operation(seeing)));
        ARRANGING.forEach(name -> operations.put(name, operation(arranging)));
        ACTING.forEach(name -> operations.put(name, operation(acting)));

        var report = new LinkedHashMap<String, @Nullable Object>(new TreeMap<>(identity));
        report.put("supported", seeing.isEmpty() && acting.isEmpty());
        Failure first = seeing.or(() -> acting).or(() -> arranging).orElse(null);
        report.put("install_hint", first == null ? null : first.reason() + "; " + first.nextStep());
        report.put("operations", operations);
        var elements = new LinkedHashMap<String, Object>();
        elements.put("enabled", accessibility.level() == DoctorFinding.Level.OK);
        if (accessibility.level() != DoctorFinding.Level.OK) {
            elements.put("reason", accessibility.detail());
            elements.put("cure", accessibility.cure());
        }
        report.put("accessibility", elements);
        var helpers = new TreeMap<String, Boolean>();
        HELPERS.forEach(
                name -> helpers.put(name, caller.environment().program(name).isPresent()));
        report.put("helpers", helpers);
        report.put("input_permission", permission(acting.isEmpty()));
        report.put(
                "screen_capture", granted.map(now -> permission(now.capture())).orElse(Map.of("checked", false)));
        report.put("serialization", "per desktop, across processes");
        return Result.of(Json.write(report)).with(report);
    }

    private static Optional<Failure> withheld(Optional<Granted> granted, Predicate<Granted> has) {
        return granted.filter(has.negate())
                .map(now -> new Failure(
                        Code.PERMISSION_DENIED,
                        "the user has yet to " + now.instruction(),
                        "call computer_permissions with request true"));
    }

    private static DoctorFinding accessibility(Desktop desktop, Deadline deadline) {
        try {
            return desktop.elements().support(deadline.within(Duration.ofSeconds(2)));
        } catch (Failure failure) {
            deadline.checkCancelled();
            return DoctorFinding.limited("accessibility", failure);
        }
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
}
