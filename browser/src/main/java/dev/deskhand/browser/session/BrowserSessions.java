package dev.deskhand.browser.session;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.storage.OutputFolders;
import dev.deskhand.core.tool.Call;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Every caller's session. Each has a browser of its own, so none ever waits for another. */
public final class BrowserSessions implements AutoCloseable {
    private record Owner(String id, Path workspace) {}

    private final Map<Owner, BrowserSession> sessions = new ConcurrentHashMap<>();
    private final BrowserLauncher launcher;
    private final OutputFolders outputs;
    private final ScheduledExecutorService idleWatch = Executors.newSingleThreadScheduledExecutor(
            Thread.ofVirtual().name("browser-idle").factory());

    public BrowserSessions(ChildProcesses children, OutputFolders outputs, BrowserDisplays displays) {
        launcher = new BrowserLauncher(children, displays);
        this.outputs = outputs;
        Runnable closeIdle = () -> all().forEach(session -> Thread.startVirtualThread(session::closeIfIdle));
        var _ = idleWatch.scheduleWithFixedDelay(closeIdle, 2, 2, TimeUnit.SECONDS);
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

    @Override
    public void close() {
        idleWatch.shutdownNow();
        all().forEach(session -> release(session.caller()));
    }
}
