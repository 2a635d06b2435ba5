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

    private record QueuedCall(DbusConnection link, DbusCall request, Consumer<DbusMessage> then) {}

    private record SentCall(CompletableFuture<DbusMessage> answer, Consumer<DbusMessage> then) {}

    private final ArrayDeque<QueuedCall> questions = new ArrayDeque<>();
    private final ArrayDeque<SentCall> flights = new ArrayDeque<>();

    /** Queues a call. {@code then} runs inside {@link #finish}, and may ask more. */
    public void ask(DbusConnection link, DbusCall request, Consumer<DbusMessage> then) {
        questions.add(new QueuedCall(link, request, then));
    }

    /** Whether everything was answered in time. If not, the rest is dropped. */
    public boolean finish(Deadline deadline) {
        try {
            while (!questions.isEmpty() || !flights.isEmpty()) {
                while (!questions.isEmpty() && flights.size() <= 2 * BURST && (questions.size() >= BURST || isIdle())) {
                    deadline.checkCancelled();
                    if (deadline.expired()) {
                        return false;
                    }
                    sendBurst();
                }
                if (!deadline.completes(flights.element().answer)) {
                    return false;
                }
                SentCall landed = flights.remove();
                landed.then.accept(DbusConnection.answerIn(landed.answer));
            }
            return true;
        } finally {
            flights.forEach(flight -> flight.answer.cancel(false));
            flights.clear();
            questions.clear();
        }
    }

    private boolean isIdle() {
        return flights.isEmpty() || !flights.element().answer.isDone();
    }

    private void sendBurst() {
        DbusConnection link = questions.element().link;
        var burst = new ArrayList<QueuedCall>();
        while (burst.size() < BURST
                && !questions.isEmpty()
                && questions.element().link.equals(link)) {
            burst.add(questions.remove());
        }
        var answers = link.sendAll(burst.stream().map(QueuedCall::request).toList());
        for (int i = 0; i < burst.size(); i++) {
            flights.add(new SentCall(answers.get(i), burst.get(i).then));
        }
    }
}
