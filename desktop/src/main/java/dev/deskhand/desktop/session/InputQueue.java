package dev.deskhand.desktop.session;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.time.Deadline;
import java.io.IOException;
import java.nio.channels.FileLock;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Gives one desktop's keyboard and pointer to one action at a time, in the order of arrival. */
public final class InputQueue {
    static final String WAITING = "waiting for earlier input to this desktop";

    /** A place in the queue. Closing it leaves the queue, whether or not its turn came. */
    public final class Place implements AutoCloseable {
        private final CompletableFuture<?> ahead;
        private final CompletableFuture<Boolean> left = new CompletableFuture<>();
        private final @Nullable FileLock ticket;

        private Place(Deadline deadline) {
            ticket = tickets == null ? null : tickets.draw(deadline);
            ahead = tail;
            tail = CompletableFuture.allOf(ahead, left);
        }

        public void await(Deadline deadline) {
            deadline.await(ahead, WAITING);
            if (ticket != null) {
                requireNonNull(tickets).await(ticket, deadline);
            }
            deadline.check(WAITING);
        }

        @Override
        public void close() {
            if (ticket != null) {
                TicketLockFile.release(ticket);
            }
            left.complete(true);
        }
    }

    private final @Nullable TicketLockFile tickets;
    private CompletableFuture<?> tail = CompletableFuture.completedFuture(true);

    private InputQueue(@Nullable TicketLockFile tickets) {
        this.tickets = tickets;
    }

    /** The queue of a desktop that no other process can reach. */
    static InputQueue unshared() {
        return new InputQueue(null);
    }

    /** A queue that also takes turns with the user's other Deskhand processes. */
    static InputQueue sharedAs(String identity) {
        try {
            return new InputQueue(TicketLockFile.open(identity));
        } catch (IOException e) {
            LoggerFactory.getLogger(InputQueue.class)
                    .warn("Input will not take turns with other processes: {}", PrivateFiles.explain(e));
            return unshared();
        }
    }

    public synchronized Place enter(Deadline deadline) {
        return new Place(deadline);
    }

    void close() {
        if (tickets != null) {
            tickets.close();
        }
    }
}
