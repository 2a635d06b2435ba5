package dev.deskhand.browser.session;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.process.Children;
import dev.deskhand.core.storage.Outputs;
import dev.deskhand.core.tool.Call;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Every caller's session. Each has a browser of its own, so none ever waits for another. */
public final class Sessions implements AutoCloseable {
    private record Owner(String id, Path workspace) {}

    private final Map<Owner, Session> sessions = new ConcurrentHashMap<>();
    private final Launcher launcher;
    private final Outputs outputs;
    private final Thread idleWatch;

    public Sessions(Children children, Outputs outputs, Screens screens) {
        launcher = new Launcher(children, screens);
        this.outputs = outputs;
        idleWatch = Thread.ofVirtual().name("browser-idle").start(this::watchIdle);
    }

    public Session of(Call call) {
        return sessions.computeIfAbsent(ownerOf(call.caller()), _ -> new Session(call, launcher, outputs));
    }

    public List<Session> all() {
        return List.copyOf(sessions.values());
    }

    public void release(Caller caller) {
        Optional.ofNullable(sessions.remove(ownerOf(caller))).ifPresent(Session::release);
    }

    private static Owner ownerOf(Caller caller) {
        return new Owner(caller.id(), caller.workspace());
    }

    private void watchIdle() {
        try {
            while (true) {
                Thread.sleep(Duration.ofSeconds(2));
                all().forEach(session -> Thread.startVirtualThread(session::closeIfIdle));
            }
        } catch (InterruptedException _) {
            // The sessions are closing.
        }
    }

    @Override
    public void close() {
        idleWatch.interrupt();
        all().forEach(session -> release(session.caller()));
    }
}
