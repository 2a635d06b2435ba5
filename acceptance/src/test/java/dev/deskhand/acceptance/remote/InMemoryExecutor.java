package dev.deskhand.acceptance.remote;

import dev.deskhand.core.event.EventPublisher;
import dev.deskhand.desktop.memory.InMemoryConnectors;
import dev.deskhand.desktop.memory.InMemoryDesktop;
import dev.deskhand.desktop.session.DesktopSessions;
import dev.deskhand.server.executor.DesktopExecutor;
import dev.deskhand.server.executor.ServedDesktop;
import dev.deskhand.server.http.AccessToken;
import dev.deskhand.server.http.HttpListener;
import dev.deskhand.server.http.ListenerAccess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.ui.imaging.ImageCodec;
import java.net.InetAddress;
import java.util.Set;

/** The product's executor, in this process and on loopback, serving an in-memory desktop. */
public final class InMemoryExecutor implements AutoCloseable {
    private final ScratchUser owner = new ScratchUser();
    private final InMemoryConnectors desktops = new InMemoryConnectors();
    private final DesktopSessions sessions = new DesktopSessions(desktops.drivers(), new EventPublisher());
    private final DesktopExecutor executor;
    private final HttpListener listener;

    public InMemoryExecutor(String token) {
        executor = new DesktopExecutor(
                new ServedDesktop(sessions, new ImageCodec(), owner.caller("executor"), "test"),
                DesktopExecutor.digestOf(token));
        listener = new HttpListener(
                new ListenerAccess(InetAddress.getLoopbackAddress(), 0, Set.of(), new AccessToken(token, true)),
                executor.routes());
    }

    public InMemoryDesktop desktop() {
        return desktops.real;
    }

    /** As in {@code 127.0.0.1:8000}. */
    public String address() {
        return "127.0.0.1:" + listener.url().getPort();
    }

    @Override
    public void close() {
        try (owner;
                sessions;
                listener) {
            executor.close();
        }
    }
}
