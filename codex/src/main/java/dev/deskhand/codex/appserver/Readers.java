package dev.deskhand.codex.appserver;

import dev.deskhand.core.caller.Homes;
import dev.deskhand.core.process.Children;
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
public final class Readers implements AutoCloseable {
    private static final Duration IDLE_LIMIT = Duration.ofMinutes(2);

    private final Children children;
    private final Map<Codex, Reader> readers = new HashMap<>();

    public Readers(Children children) {
        this.children = children;
    }

    /** Work that a dying process fails is not repeated; the next call starts another process. */
    public <T> T with(Codex codex, Function<AppServer, T> work) {
        Reader reader = enter(codex);
        try {
            return work.apply(reader.server.get());
        } finally {
            leave(codex, reader);
        }
    }

    @Override
    public void close() {
        List<Reader> all;
        synchronized (this) {
            all = List.copyOf(readers.values());
            readers.clear();
        }
        all.forEach(Reader::close);
    }

    private synchronized Reader enter(Codex codex) {
        Reader reader = readers.compute(codex, (_, known) -> known == null || known.dead() ? new Reader(codex) : known);
        reader.users++;
        reader.usedAgain.complete(true);
        return reader;
    }

    private synchronized void leave(Codex codex, Reader reader) {
        if (--reader.users == 0) {
            var usedAgain = new CompletableFuture<Boolean>();
            reader.usedAgain = usedAgain;
            Thread.ofVirtual().start(() -> {
                if (!Deadline.after(IDLE_LIMIT).completes(usedAgain) && retire(codex, reader)) {
                    reader.close();
                }
            });
        }
    }

    private synchronized boolean retire(Codex codex, Reader reader) {
        return reader.users == 0 && readers.remove(codex, reader);
    }

    private final class Reader {
        final Lazy<AppServer> server;
        CompletableFuture<Boolean> usedAgain = new CompletableFuture<>();
        int users;

        /** It serves every workspace, so it starts in none. */
        Reader(Codex codex) {
            Path home = new Homes(codex.environment()).user();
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
