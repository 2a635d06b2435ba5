package dev.deskhand.drivers.linux.x11.server;

import dev.deskhand.core.process.ProcessLiveness;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.linux.x11.wire.X11Connection;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Waits until another client has handled the events sent to it so far. A client answers messages in the order of its
 * events, so its answer to one proves that it has seen everything before.
 */
public record X11ClientSync(X11Server server) {
    private static final Duration MANAGER_PATIENCE = Duration.ofSeconds(1);
    private static final Duration LOOK_AGAIN = Duration.ofMillis(50);
    private static final Duration SAMPLE_GAP = Duration.ofMillis(8);
    private static final int QUIET_SAMPLES = 3;
    private static final Duration BUSY_PATIENCE = Duration.ofSeconds(6);
    private static final Duration RUNNING_PATIENCE = Duration.ofSeconds(2);
    private static final Duration BLIND_WAIT = Duration.ofMillis(200);

    /** A ping that is on its way. */
    public record Ping(X11ClientSync sync, int window, X11EventQueue answers) implements AutoCloseable {
        /** Whether the window answered, or closed, within the patience. */
        public boolean answered(Duration patience, Deadline deadline) {
            Deadline limit = deadline.within(patience);
            while (answers.poll(limit.within(LOOK_AGAIN)).isEmpty() && sync.answersPings(window, deadline)) {
                if (limit.expired()) {
                    return false;
                }
            }
            return true;
        }

        @Override
        public void close() {
            answers.close();
        }
    }

    /** Whether the window manager answered. Asking for the frame of a window that is never shown changes nothing. */
    public boolean manager(Deadline deadline) {
        if (server.manager(deadline) == 0
                || !server.property(server.root(), X11Atom.NET_SUPPORTED, deadline)
                        .contains(server.atom(X11Atom.NET_REQUEST_FRAME_EXTENTS))) {
            return false;
        }
        int window = server.hiddenWindow();
        try (X11EventQueue answer =
                server.expect(event -> server.isPropertyChange(event, window, X11Atom.NET_FRAME_EXTENTS))) {
            server.tellManager(window, X11Atom.NET_REQUEST_FRAME_EXTENTS);
            return answer.poll(deadline.within(MANAGER_PATIENCE)).isPresent();
        } finally {
            server.connection().send(X11Protocol.destroyWindow(window));
        }
    }

    public boolean answersPings(int window, Deadline deadline) {
        return server.property(window, X11Atom.WM_PROTOCOLS, deadline).contains(server.atom(X11Atom.NET_WM_PING));
    }

    /** Whether a window that {@link #answersPings} answered, or closed, within the patience. */
    public boolean ping(int window, Duration patience, Deadline deadline) {
        try (Ping ping = ask(window, deadline)) {
            return ping.answered(patience, deadline);
        }
    }

    /** Pings a window that {@link #answersPings}, without waiting yet. */
    public Ping ask(int window, Deadline deadline) {
        int ping = server.atom(X11Atom.NET_WM_PING);
        int time = server.now(deadline);
        // The number tells this answer from a late one to an earlier ping in the same millisecond.
        int number = server.connection().freshId();
        X11EventQueue answers = server.expect(event -> event.code() == X11Protocol.CLIENT_MESSAGE
                && event.i32(12) == ping
                && event.i32(16) == time
                && (event.i32(24) == number || event.i32(24) == 0));
        var message = server.message(window, X11Atom.WM_PROTOCOLS, ping, time, window, number);
        server.connection().send(X11Protocol.sendEvent(window, 0, message));
        return new Ping(this, window, answers);
    }

    /**
     * For a client that answers no pings, such as xterm. While it has events to read, its main thread runs or wakes
     * for each reply; so it is done once it stays asleep across several of our own round trips. Tells whether it got there.
     */
    public boolean idle(int window, Deadline deadline) {
        long pid = server.owner(X11Connection.await(server.askOwner(window), deadline));
        Deadline limit = deadline.within(BUSY_PATIENCE);
        String before = "";
        int quiet = 0;
        while (quiet < QUIET_SAMPLES && !limit.expired()) {
            server.connection().sync(List.of(), deadline);
            String now = activity(pid);
            if (now.isEmpty()) {
                deadline.sleep(BLIND_WAIT, "waiting for the program to read its keys");
                return true;
            }
            quiet = now.equals(before) && now.startsWith("State:\tS") ? quiet + 1 : 0;
            before = now;
            deadline.sleep(SAMPLE_GAP, "waiting for the program to read its keys");
        }
        return quiet == QUIET_SAMPLES;
    }

    /**
     * Whether a window that {@link #answersPings} has also read its other connections to the server. A ping covers only
     * one, and Chromium takes keys from that one but their meaning from GTK's. Its event loop sleeps only when all are
     * drained; a second round guards against a sleep for another reason.
     */
    public boolean drained(int window, Duration patience, Deadline deadline) {
        long pid = server.owner(X11Connection.await(server.askOwner(window), deadline));
        for (int round = 0; round < 2; round++) {
            if (!ping(window, patience, deadline)) {
                return false;
            }
            Deadline limit = deadline.within(RUNNING_PATIENCE);
            do {
                deadline.sleep(Duration.ofMillis(1), "waiting for the program to read the keymap");
            } while (activity(pid).startsWith("State:\tR") && !limit.expired());
        }
        return true;
    }

    private static String activity(long pid) {
        return ProcessLiveness.status(pid).stream()
                .filter(line -> line.startsWith("State:") || line.contains("ctxt_switches:"))
                .collect(Collectors.joining());
    }
}
