package dev.deskhand.desktop.tools;

import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.desktop.control.DesktopTraits;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.SystemPermissions;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** What the system permits, and asking it for more. It captures and sends nothing. */
record PermissionsTool(DesktopCalls calls) {
    record Asking(
            @Arg(value = "Ask the system for what is missing", orElse = "false")
            boolean request,

            @Inline SessionArguments common) {}

    Tool<?> tool() {
        return DesktopTraits.READ.tool(
                "computer_permissions",
                Tool.Effect.ADDS,
                "Check that the system lets Deskhand send input.",
                Asking.class,
                this::permissions);
    }

    private Result permissions(Asking asking, Call call) {
        return calls.read(asking.common(), call, "check the permissions", (session, deadline) -> {
            Optional<SystemPermissions> system = session.desktop().permissions();
            if (system.isPresent()) {
                return ask(system.get(), asking.request(), deadline);
            }
            probeInput(session.desktop(), deadline);
            return Result.of("Input is permitted; this desktop has nothing to ask for.")
                    .with(Map.of("granted", true, "input_permission", permission(true)))
                    .with(Map.of("screen_capture", Map.of("checked", false), "permission_requested", false));
        });
    }

    private static Result ask(SystemPermissions system, boolean request, Deadline deadline) {
        SystemPermissions.Granted now = system.check(deadline);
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
        } else if (!requested) {
            return result.plusLine("Call this again with request true to have the system ask the user.")
                    .with("next_action", SystemPermissions.ASK);
        }
        var recheck = Map.of("tool", "computer_permissions", "args", Map.of());
        return result.plusLine("The user must " + now.instruction() + "; then check again.")
                .with(
                        "next_action",
                        Map.of("type", "user_action", "instruction", now.instruction(), "recheck", recheck));
    }

    static void probeInput(Desktop desktop, Deadline deadline) {
        desktop.input().validate(new Gesture.Scroll(null, Gesture.Direction.DOWN, 1), deadline);
    }

    static Map<String, Object> permission(boolean granted) {
        return new TreeMap<>(Map.of("checked", true, "granted", granted));
    }
}
