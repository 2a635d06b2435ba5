package dev.deskhand.browser.cdp;

import dev.deskhand.browser.engine.BrowserFailures;
import dev.deskhand.browser.engine.PageScripts;
import dev.deskhand.browser.engine.ScriptResult;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/** Runs a user's script as the browser's console would: with top-level await, whatever the page's security policy. */
final class CdpScriptRunner {
    private static final String GROUP = "deskhand-eval";
    private static final String ACTIVITY = "running the script";

    private CdpScriptRunner() {}

    static ScriptResult run(CdpSession session, String expression, Deadline deadline) {
        try {
            JsonNode answer = await(session, CdpCommand.evaluateAsUser(expression, GROUP), deadline);
            boolean threw = answer.has("exceptionDetails");
            JsonNode value = threw ? answer.path("exceptionDetails").path("exception") : answer.path("result");
            if (!value.has("objectId") || value.path("type").asString("").equals("symbol")) {
                boolean isNull = value.path("subtype").asString("").equals("null");
                return new ScriptResult(
                        threw, isNull ? "null" : value.path("type").asString(""), CdpEventTranslator.textOf(value));
            }
            String produce = threw ? "() => { throw this; }" : "() => this";
            String describe = "function() { return " + PageScripts.OUTCOME + "(" + produce + "); }";
            var command = CdpCommand.callFunctionAsUser(value.path("objectId").asString(), describe);
            JsonNode described = await(session, command, deadline);
            if (described.has("exceptionDetails")) {
                throw BrowserFailures.protocol("the script's value cannot be put into words");
            }
            return ScriptResult.of(described.path("result").path("value"));
        } finally {
            session.tell(CdpCommand.releaseObjectGroup(GROUP));
        }
    }

    private static JsonNode await(CdpSession session, CdpCommand command, Deadline deadline) {
        try {
            return deadline.await(session.send(command), ACTIVITY);
        } catch (Failure failure) {
            // To its caller such a promise simply never ends.
            if (failure.details().containsKey(CdpConnection.PROMISE_COLLECTED)) {
                return deadline.await(new CompletableFuture<>(), ACTIVITY);
            }
            throw failure;
        }
    }
}
