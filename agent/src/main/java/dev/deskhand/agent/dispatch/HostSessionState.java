package dev.deskhand.agent.dispatch;

import static java.util.Objects.requireNonNullElse;

import dev.deskhand.agent.continuation.ActiveFunctions;
import dev.deskhand.agent.continuation.JudgeTranscript;
import dev.deskhand.agent.host.Host;
import dev.deskhand.agent.host.HostSession;
import dev.deskhand.agent.recovery.SessionRecovery;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Cancellation;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import tools.jackson.databind.node.ObjectNode;

/** What is remembered of one session. */
final class HostSessionState {
    private static final int MOST_QUEUED_CHARS = 100_000;
    private static final int MOST_CHILDREN = 100;

    private record Task(String id, String status, String subagent) {}

    final ActiveFunctions functions = new ActiveFunctions();
    final JudgeTranscript transcript = new JudgeTranscript();
    final SessionRecovery recovery;
    /** The prompts that Copilot has sent since the user last wrote. */
    final AtomicInteger copilotPrompts = new AtomicInteger();

    volatile HostSession session;
    volatile String lastUserText = "";
    volatile String lastAssistantText = "";

    private final Set<String> queue = new LinkedHashSet<>();
    private final LinkedHashMap<String, Task> children = new LinkedHashMap<>();
    private Set<String> told = Set.of();
    private int queuedChars;
    private Cancellation turn = new Cancellation();

    HostSessionState(HostSession session) {
        this.session = session;
        recovery = new SessionRecovery(session.caller().id());
    }

    /** Whether even a call that goes well can change anything here. */
    boolean followsCalls() {
        return !session.host().equals(Host.NONE) || recovery.hasOpenChain();
    }

    /** The same text is queued once. What does not fit is dropped, since a model could not take it either. */
    synchronized void inject(String text) {
        String fitting = Texts.cut(text, MOST_QUEUED_CHARS / 2);
        if (!text.isBlank() && queuedChars + fitting.length() <= MOST_QUEUED_CHARS && queue.add(fitting)) {
            queuedChars += fitting.length();
        }
    }

    synchronized String drain() {
        String all = String.join("\n", queue);
        queue.clear();
        queuedChars = 0;
        return all;
    }

    /** Those of the instructions that were not among the last ones given here. */
    synchronized List<String> untold(List<String> instructions) {
        Set<String> before = told;
        told = Set.copyOf(instructions);
        return instructions.stream().filter(one -> !before.contains(one)).toList();
    }

    /** Cancelled from the user's abort until the user's next message. */
    synchronized Cancellation turn() {
        return turn;
    }

    synchronized void beginTurn() {
        turn.cancel();
        turn = new Cancellation();
        copilotPrompts.set(0);
    }

    /** Tells whether that was noted: how a child ended stands until it runs again. */
    synchronized boolean childIs(HostSession child, String status) {
        Task before = children.get(child.id());
        if (!status.equals("running") && (before == null || !before.status().equals("running"))) {
            return false;
        }
        children.put(
                child.id(),
                new Task(child.id(), status, requireNonNullElse(child.caller().role(), "")));
        if (children.size() > MOST_CHILDREN) {
            children.pollFirstEntry();
        }
        return true;
    }

    synchronized long runningChildren() {
        return children.values().stream()
                .filter(task -> task.status().equals("running"))
                .count();
    }

    /** The state that modules can ask for. */
    ObjectNode describe() {
        ObjectNode state = Json.object().set("functions", functions.toJson());
        synchronized (this) {
            if (!children.isEmpty()) {
                state.putObject("dispatch")
                        .put("activeTaskCount", runningChildren())
                        .set("tasks", Json.tree(children.values()));
            }
        }
        return state;
    }
}
