package dev.deskhand.codex.appserver;

import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.collection.SharedPool;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;

/** The app-servers that read history and run no turn: one for each installation, ended when it has been idle. */
public final class HistoryServerPool implements AutoCloseable {
    private final ChildProcesses children;
    private final SharedPool<CodexInstallation, Lazy<AppServer>> servers = new SharedPool<>(
            Duration.ofMinutes(2),
            server -> server.ifMade().filter(made -> made.ended().isDone()).isPresent(),
            server -> server.ifMade().ifPresent(AppServer::close));

    public HistoryServerPool(ChildProcesses children) {
        this.children = children;
    }

    /** Work that a dying process fails is not repeated; the next call starts another process. */
    public <T> T with(CodexInstallation codex, Function<AppServer, T> work) {
        // It serves every workspace, so it starts in none.
        Path home = new UserFolders(codex.environment()).user();
        Supplier<AppServer> start = () -> AppServer.start(codex, home, children, Deadline.after(Duration.ofMinutes(1)));
        try (var server = servers.lease(codex, () -> new Lazy<>(start))) {
            return work.apply(server.value().get());
        }
    }

    @Override
    public void close() {
        servers.close();
    }
}
