package dev.deskhand.agent.dispatch;

import static java.util.Objects.requireNonNullElse;

import dev.deskhand.agent.continuation.ActiveFunctions;
import dev.deskhand.agent.continuation.ContinuationRecord;
import dev.deskhand.agent.continuation.JudgeTranscript;
import dev.deskhand.agent.host.ChildAgent;
import dev.deskhand.agent.host.Host;
import dev.deskhand.agent.host.HostSession;
import dev.deskhand.agent.recovery.SessionRecovery;
import dev.deskhand.core.collection.BoundedMap;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Cancellation;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;

/** What is remembered of one session. */
final class HostSessionState {
    private static final int MOST_QUEUED_CHARS = 100_000;
    private static final int MOST_CHILDREN = 100;

    final ActiveFunctions functions = new ActiveFunctions();
    final JudgeTranscript transcript = new JudgeTranscript();
    final SessionRecovery recovery;
    /** The prompts that Copilot has sent since the user last wrote. */
    final AtomicInteger copilotPrompts = new AtomicInteger();

    volatile HostSession session;
    volatile String lastUserText = "";
    volatile String lastAssistantText = "";

    private final Set<String> queue = new LinkedHashSet<>();
    private final Map<String, ChildAgent> children = BoundedMap.newest(MOST_CHILDREN);
    private Set<String> told = Set.of();
    private int queuedChars;
    private boolean restored;
    private boolean stored;
    private Cancellation turn = new Cancellation();

    HostSessionState(HostSession session) {
        this.session = session;
        recovery = new SessionRecovery(session.caller().id());
    }

    /** Whether even a call that goes well can change anything here. */
    boolean followsCalls() {
        return !session.host().equals(Host.NONE) || recovery.hasOpenChain();
    }

    /** Takes up what an earlier runtime stored of this session, once. */
    synchronized void restoreContinuation() {
        if (!restored) {
            restored = true;
            withStore(() -> ContinuationRecord.load(session.caller()).ifPresent(found -> {
                stored = true;
                copilotPrompts.set(found.copilotPrompts());
                functions.restore(found);
            }));
        }
    }

    void storeContinuation() {
        ContinuationRecord now = functions.toRecord(copilotPrompts.get());
        synchronized (this) {
            if (stored || !now.isEmpty()) {
                stored = !now.isEmpty();
                withStore(() -> now.save(session.caller()));
            }
        }
    }

    private static void withStore(Runnable use) {
        try {
            use.run();
        } catch (Failure | JacksonException e) {
            LoggerFactory.getLogger(HostSessionState.class)
                    .warn("Continuation is kept in memory alone: {}", e.getMessage());
        }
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
    synchronized boolean childIs(HostSession child, ChildAgent.Status status) {
        var now = new ChildAgent(
                child.id(), status, requireNonNullElse(child.caller().role(), ""));
        ChildAgent before = children.get(child.id());
        boolean noted = now.running() || (before != null && before.running());
        if (noted) {
            children.put(child.id(), now);
        }
        return noted;
    }

    synchronized List<ChildAgent> children() {
        return List.copyOf(children.values());
    }
}
