package dev.deskhand.drivers.linux.dbus;

import dev.deskhand.core.time.Deadline;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Keeps many calls in flight for one thread, and hands it the answers in the order of asking. */
public final class DbusPipeline {
    /** Enough to keep a peer busy, and little enough that an abandoned read leaves it little to do. */
    private static final int BURST = 64;

    private record QueuedCall(DbusConnection connection, DbusCall request, Consumer<DbusMessage> then) {}

    private record SentCall(CompletableFuture<DbusMessage> answer, Consumer<DbusMessage> then) {}

    private final ArrayDeque<QueuedCall> queued = new ArrayDeque<>();
    private final ArrayDeque<SentCall> inFlight = new ArrayDeque<>();

    /** Queues a call. {@code then} runs inside {@link #finish}, and may ask more. */
    public void ask(DbusConnection connection, DbusCall request, Consumer<DbusMessage> then) {
        queued.add(new QueuedCall(connection, request, then));
    }

    /** Whether everything was answered in time. If not, the rest is dropped. */
    public boolean finish(Deadline deadline) {
        try {
            while (!queued.isEmpty() || !inFlight.isEmpty()) {
                while (!queued.isEmpty() && inFlight.size() <= 2 * BURST && (queued.size() >= BURST || isIdle())) {
                    deadline.checkCancelled();
                    if (deadline.expired()) {
                        return false;
                    }
                    sendBurst();
                }
                if (!deadline.completes(inFlight.element().answer)) {
                    return false;
                }
                SentCall answered = inFlight.remove();
                answered.then.accept(DbusConnection.answerIn(answered.answer));
            }
            return true;
        } finally {
            inFlight.forEach(sent -> sent.answer.cancel(false));
            inFlight.clear();
            queued.clear();
        }
    }

    private boolean isIdle() {
        return inFlight.isEmpty() || !inFlight.element().answer.isDone();
    }

    private void sendBurst() {
        DbusConnection connection = queued.element().connection;
        var burst = new ArrayList<QueuedCall>();
        while (burst.size() < BURST
                && !queued.isEmpty()
                && queued.element().connection.equals(connection)) {
            burst.add(queued.remove());
        }
        var answers = connection.sendAll(burst.stream().map(QueuedCall::request).toList());
        for (int i = 0; i < burst.size(); i++) {
            inFlight.add(new SentCall(answers.get(i), burst.get(i).then));
        }
    }
}
