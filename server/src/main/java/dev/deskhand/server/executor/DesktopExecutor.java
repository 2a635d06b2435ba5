package dev.deskhand.server.executor;

import dev.deskhand.core.collection.BoundedMap;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Digests;
import dev.deskhand.server.http.HttpRoutes;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Collections;
import java.util.HexFormat;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The service at {@code /ws}. A client's first message must bring the token. */
public final class DesktopExecutor implements AutoCloseable {
    static final int MAX_CLIENTS = 64;

    /** Connections that have not shown the token yet. The oldest makes way, so that idlers lock nobody out. */
    private static final int MAX_UNAUTHENTICATED = 256;

    private final ServedDesktop served;
    private final byte[] tokenDigest;
    private final Set<ExecutorClientSocket> clients = ConcurrentHashMap.newKeySet();
    private final Set<ExecutorClientSocket> unauthenticated =
            Collections.synchronizedSet(Collections.newSetFromMap(BoundedMap.<ExecutorClientSocket, Boolean>lastUsed(
                    MAX_UNAUTHENTICATED, (oldest, _) -> Thread.startVirtualThread(oldest::leave))));
    private volatile long lastLeftNanos = System.nanoTime();

    /** It is given the token's SHA-256, so that a sandbox need never hold the token itself. */
    public DesktopExecutor(ServedDesktop served, byte[] tokenDigest) {
        this.served = served;
        this.tokenDigest = tokenDigest.clone();
    }

    public HttpRoutes routes() {
        return new HttpRoutes().selfGuardedWebSocket("/ws", (_, _, _) -> new ExecutorClientSocket(this, served));
    }

    /** How long it has had no client with the token; zero while it has one. */
    public Duration alone() {
        return clients.isEmpty() ? Duration.ofNanos(System.nanoTime() - lastLeftNanos) : Duration.ZERO;
    }

    /** Returns once nothing that a client pressed is still down. */
    @Override
    public void close() {
        clients.forEach(ExecutorClientSocket::leave);
    }

    void arrived(ExecutorClientSocket client) {
        unauthenticated.add(client);
    }

    synchronized void admit(ExecutorClientSocket client, String token) {
        if (!MessageDigest.isEqual(digestOf(token), tokenDigest)) {
            throw new Failure(Code.PERMISSION_DENIED, "the token is wrong", "send the executor's token as api_key");
        } else if (clients.size() >= MAX_CLIENTS) {
            throw new Failure(Code.RATE_LIMITED, "the executor has " + MAX_CLIENTS + " clients", "close one");
        }
        served.requireSwitchedOn();
        clients.add(client);
        unauthenticated.remove(client);
    }

    void left(ExecutorClientSocket client) {
        unauthenticated.remove(client);
        if (clients.contains(client)) {
            lastLeftNanos = System.nanoTime();
            clients.remove(client);
        }
    }

    public static byte[] digestOf(String token) {
        return HexFormat.of().parseHex(Digests.of(token));
    }
}
