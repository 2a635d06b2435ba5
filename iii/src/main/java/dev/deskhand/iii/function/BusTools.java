package dev.deskhand.iii.function;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.tool.CallClient;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.desktop.element.ElementActor;
import dev.deskhand.desktop.judge.GoalJudge;
import dev.deskhand.desktop.run.ProgramView;
import dev.deskhand.desktop.tools.DesktopClientOptions;
import dev.deskhand.iii.bus.BusError;
import dev.deskhand.iii.session.BusSession;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Calls the desktop tools as the bus's client. A call that fails is thrown. */
record BusTools(ToolConnection connection) {
    /** The greatest {@code timeout_ms} that the tools take. */
    private static final long LONGEST_MS = 120_000;

    /** The arguments that name the session and give a call its time. */
    static ObjectNode on(BusSession session) {
        return Json.object()
                .put("session_id", session.id())
                .put("timeout_ms", Math.min(session.settings().commandTimeoutMs(), LONGEST_MS));
    }

    /** What the bus's protocol fixes: nothing is saved, waited for or read back, and a ref never moves the pointer. */
    static DesktopClientOptions options(BusSession session, @Nullable GoalJudge judge, @Nullable ProgramView view) {
        return new DesktopClientOptions(
                false,
                session.settings().screenshotQuality(),
                false,
                ElementActor.Fallback.FORBIDDEN,
                false,
                judge,
                view);
    }

    /** The value that the tool gives programs beside its text, unless a hook has answered in its place. */
    static <T> T valueOf(Result result, Class<T> type) {
        return result.value(type).orElseThrow(() -> BusError.handler(result.text()));
    }

    /** For a tool that works on no session. */
    Result call(String tool, ObjectNode arguments) {
        return call(tool, arguments, CallClient.PLAIN, new Cancellation());
    }

    Result call(String tool, BusSession session, ObjectNode arguments) {
        return call(tool, arguments, CallClient.PLAIN.with(options(session, null, null)), new Cancellation());
    }

    Result call(String tool, ObjectNode arguments, CallClient client, Cancellation cancellation) {
        Result result = connection
                .submit(tool, arguments, cancellation, client.unordered())
                .join();
        if (result.failedWith(Code.NO_SUCH_SESSION)) {
            // Each function has found its session before it calls.
            throw new Failure(Code.UNSUPPORTED_SESSION, "the session was stopped during the call", "start another");
        } else if (!result.ok()) {
            throw result.failure().orElseThrow(() -> BusError.handler(result.text()));
        }
        return result;
    }
}
