package dev.deskhand.desktop.tools;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.desktop.control.DesktopTraits;
import dev.deskhand.desktop.driver.DesktopDrivers;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.desktop.session.DesktopSessions;
import dev.deskhand.desktop.session.SessionRequester;
import dev.deskhand.desktop.session.StartOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** Starting, listing and stopping sessions. */
record SessionTools(DesktopSessions sessions) {

    /** A container or pod may need minutes for its image. Other starts end with {@code connect_timeout_ms}. */
    record Start(
            @Inline StartOptions options,
            @Arg(value = "Only validate", orElse = "false") boolean dryRun,
            @Arg(min = 1, max = 300_000, orElse = "60000") int timeoutMs) {}

    List<Tool<?>> tools() {
        return List.of(
                DesktopTraits.START.tool(
                        "computer_start",
                        Tool.Effect.ADDS,
                        "Start a desktop session, which becomes your default.",
                        Start.class,
                        this::start),
                DesktopTraits.READ.tool(
                        "computer_sessions",
                        Tool.Effect.READS,
                        "List your sessions.",
                        LimitArguments.class,
                        this::list),
                DesktopTraits.STOP.tool(
                        "computer_stop",
                        Tool.Effect.CHANGES,
                        "Stop a session. A sandbox is discarded: first get its files with computer_files.",
                        SessionArguments.class,
                        this::stop));
    }

    private Result start(Start start, Call call) {
        if (start.dryRun()) {
            String kind = switch (sessions.resolve(start.options(), SessionRequester.of(call))) {
                case DesktopDrivers.Request.Native _ -> "the real desktop";
                case DesktopDrivers.Request.Sandbox sandbox -> "a " + sandbox.size() + " sandbox";
                case DesktopDrivers.Request.Remote _ -> "a remote desktop";
            };
            return DesktopCalls.dryRun("start a session on " + kind);
        }
        try (DesktopSession.Lease lease = sessions.start(start.options(), SessionRequester.of(call))) {
            Map<String, Object> facts = lease.session().facts();
            return Result.of("Started " + describe(lease.session(), facts) + ". It is your default now.")
                    .with(facts)
                    .with(DesktopCalls.identity(lease.session()))
                    .withValue(lease.session());
        }
    }

    private Result list(LimitArguments limits, Call call) {
        call.passTurn();
        if (limits.dryRun()) {
            return DesktopCalls.dryRun("list your sessions");
        }
        Optional<String> last = sessions.lastStarted(call.caller());
        var lines = new StringJoiner("\n").setEmptyValue("You have started no session that still runs.");
        var all = new ArrayList<Map<String, Object>>();
        for (DesktopSession session : sessions.of(call.caller())) {
            if (!session.id().equals(DesktopSession.NATIVE)) {
                var facts = session.facts();
                facts.put("created_ms", session.created().toEpochMilli());
                facts.put("last_used_ms", session.lastUsed().toEpochMilli());
                all.add(facts);
                lines.add(describe(session, facts) + (last.equals(Optional.of(session.id())) ? " (default)" : ""));
            }
        }
        return Result.of(lines.toString()).with("sessions", all).with("count", all.size());
    }

    private Result stop(SessionArguments common, Call call) {
        String id = Optional.ofNullable(common.sessionId())
                .or(() -> sessions.lastStarted(call.caller()))
                .orElseThrow(() ->
                        new Failure(Code.NO_SUCH_SESSION, "you have started no session", "there is nothing to stop"));
        if (common.limits().dryRun()) {
            return DesktopCalls.dryRun("stop session " + Texts.quote(id));
        }
        boolean wasRunning = sessions.stop(call.caller(), id);
        String text = wasRunning
                ? "Stopped session " + id
                : "You have no running session " + Texts.quote(id) + "; nothing was stopped";
        return Result.of(text + ".").with(Map.of("session_id", id, "was_running", wasRunning));
    }

    private static String describe(DesktopSession session, Map<String, Object> facts) {
        String kind = session.isSandbox() ? "sandbox" : session.isNative() ? "the real desktop" : "remote";
        return "session " + session.id() + ": " + kind + ", " + facts.get("screen")
                + (facts.containsKey("exchange") ? ", its ~/exchange is " + facts.get("exchange") : "");
    }
}
