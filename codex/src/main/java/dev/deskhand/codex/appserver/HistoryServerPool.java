package dev.deskhand.codex.appserver;

import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** The app-servers that read history and run no turn: one for each installation, ended when it has been idle. */
public final class HistoryServerPool implements AutoCloseable {
    private static final Duration IDLE_LIMIT = Duration.ofMinutes(2);

    private final ChildProcesses children;
    private final Map<CodexInstallation, PooledServer> readers = new HashMap<>();

    public HistoryServerPool(ChildProcesses children) {
        this.children = children;
    }

    /** Work that a dying process fails is not repeated; the next call starts another process. */
    public <T> T with(CodexInstallation codex, Function<AppServer, T> work) {
        PooledServer pooled = enter(codex);
        try {
            return work.apply(pooled.server.get());
        } finally {
            leave(codex, pooled);
        }
    }

    @Override
    public void close() {
        List<PooledServer> all;
        synchronized (this) {
            all = List.copyOf(readers.values());
            readers.clear();
        }
        all.forEach(PooledServer::close);
    }

    private synchronized PooledServer enter(CodexInstallation codex) {
        PooledServer pooled =
                readers.compute(codex, (_, known) -> known == null || known.dead() ? new PooledServer(codex) : known);
        pooled.users++;
        pooled.usedAgain.complete(true);
        return pooled;
    }

    private synchronized void leave(CodexInstallation codex, PooledServer pooled) {
        if (--pooled.users == 0) {
            var usedAgain = new CompletableFuture<Boolean>();
            pooled.usedAgain = usedAgain;
            Thread.ofVirtual().start(() -> {
                if (!Deadline.after(IDLE_LIMIT).completes(usedAgain) && retire(codex, pooled)) {
                    pooled.close();
                }
            });
        }
    }

    private synchronized boolean retire(CodexInstallation codex, PooledServer pooled) {
        return pooled.users == 0 && readers.remove(codex, pooled);
    }

    private final class PooledServer {
        final Lazy<AppServer> server;
        CompletableFuture<Boolean> usedAgain = new CompletableFuture<>();
        int users;

        /** It serves every workspace, so it starts in none. */
        PooledServer(CodexInstallation codex) {
            Path home = new UserFolders(codex.environment()).user();
            server = new Lazy<>(() -> AppServer.start(codex, home, children, Deadline.after(Duration.ofMinutes(1))));
        }

        boolean dead() {
            return server.ifMade().filter(made -> made.ended().isDone()).isPresent();
        }

        void close() {
            server.ifMade().ifPresent(AppServer::close);
        }
    }
}
