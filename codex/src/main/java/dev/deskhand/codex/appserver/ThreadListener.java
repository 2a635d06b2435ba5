package dev.deskhand.codex.appserver;

import dev.deskhand.core.failure.Failure;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/** Hears what Codex says about one thread. It is called on the reading thread, in order, and must not block. */
public interface ThreadListener {
    sealed interface Event {}

    record TurnStarted(CodexTurn turn) implements Event {}

    record TurnCompleted(CodexTurn turn) implements Event {}

    record PlanUpdated(List<Todo> plan) implements Event {}

    /** No more will come, so what has not ended by now has no known end. */
    record Lost(Failure why) implements Event {}

    record Todo(String step, String status) {}

    record ToolCall(String turnId, String tool, JsonNode arguments) {}

    record ToolAnswer(boolean success, String text) {}

    void on(Event event);

    /** Answers a call of one of the thread's dynamic tools. All other requests, as for approval or input, are refused. */
    default CompletableFuture<ToolAnswer> answer(ToolCall call) {
        return CompletableFuture.completedFuture(new ToolAnswer(false, "this thread has no tools"));
    }
}
