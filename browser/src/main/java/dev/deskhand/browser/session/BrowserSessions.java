package dev.deskhand.browser.session;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.storage.OutputFolders;
import dev.deskhand.core.tool.Call;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Every caller's session. Each has a browser of its own, so none ever waits for another. */
public final class BrowserSessions implements AutoCloseable {
    private record Owner(String id, Path workspace) {}

    private final Map<Owner, BrowserSession> sessions = new ConcurrentHashMap<>();
    private final BrowserLauncher launcher;
    private final OutputFolders outputs;
    private final Thread idleWatch;

    public BrowserSessions(ChildProcesses children, OutputFolders outputs, BrowserDisplays displays) {
        launcher = new BrowserLauncher(children, displays);
        this.outputs = outputs;
        idleWatch = Thread.ofVirtual().name("browser-idle").start(this::watchIdle);
    }

    public BrowserSession of(Call call) {
        return sessions.computeIfAbsent(ownerOf(call.caller()), _ -> new BrowserSession(call, launcher, outputs));
    }

    public List<BrowserSession> all() {
        return List.copyOf(sessions.values());
    }

    public void release(Caller caller) {
        Optional.ofNullable(sessions.remove(ownerOf(caller))).ifPresent(BrowserSession::release);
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
