package dev.deskhand.drivers.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.websocket.WebSocketClient;
import dev.deskhand.core.websocket.WebSocketRefusedException;
import dev.deskhand.desktop.wire.ExecutorHello;
import dev.deskhand.desktop.wire.ExecutorProtocol;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One WebSocket connection, which has shown its token and learnt what is at the far end. */
final class ExecutorSocket {
    private static final Duration PING_INTERVAL = Duration.ofSeconds(2);
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(10);

    /** Takes whole messages, on the connection's own thread. */
    interface Receiver {
        void text(String message);

        void binary(byte[] message);
    }

    private final String label;
    private final WebSocketClient socket;
    private volatile @Nullable Receiver receiver;
    private volatile @Nullable CompletableFuture<String> awaited;
    private volatile @Nullable ExecutorHello hello;

    private ExecutorSocket(ExecutorAddress address, Deadline deadline) {
        label = address.label();
        try {
            socket = address.dialer().dial(deadline);
        } catch (IOException e) {
            throw explain(e);
        }
    }

    static ExecutorSocket open(ExecutorAddress address, Deadline whole) {
        Deadline deadline = whole.within(address.connectLimit());
        var socket = new ExecutorSocket(address, deadline);
        try {
            socket.greet(address, deadline);
            return socket;
        } catch (RuntimeException e) {
            socket.drop("it was given up");
            throw e;
        }
    }

    /** Empty for a server that knows only cua's commands. */
    Optional<ExecutorHello> hello() {
        return Optional.ofNullable(hello);
    }

    /** Completes with the cause when the connection ends. */
    CompletableFuture<String> lost() {
        return socket.closed();
    }

    /** Hands every message to the receiver from now on, and drops the connection when the far end falls silent. */
    void multiplex(Receiver other) {
        receiver = other;
        socket.keepAlive(PING_INTERVAL, LONGEST_SILENCE);
    }

    void send(String message) {
        socket.send(message);
    }

    /**
     * Sends one of cua's commands and returns its reply, or nothing if the connection or the time ended first. Replies
     * have no ids, so a late one would answer the wrong command: the connection is dropped then.
     */
    Optional<JsonNode> command(String name, Map<String, ?> params, Deadline deadline) {
        var reply = new CompletableFuture<String>();
        awaited = reply;
        send(Json.write(Map.of("command", name, "params", params)));
        try {
            var _ = deadline.completes(CompletableFuture.anyOf(reply, lost()));
        } finally {
            if (!reply.isDone()) {
                drop("it did not answer in time");
            }
        }
        return reply.isDone() ? Optional.of(ExecutorProtocol.parse(reply.join())) : Optional.empty();
    }

    void drop(String cause) {
        socket.close(cause);
    }

    /** cua's servers answer in text or in binary messages alike. */
    private void receive(byte[] message, boolean text) {
        Receiver taker = receiver;
        CompletableFuture<String> reply = awaited;
        try {
            if (taker != null && text) {
                taker.text(new String(message, UTF_8));
            } else if (taker != null) {
                taker.binary(message);
            } else if (reply != null) {
                reply.complete(new String(message, UTF_8));
            }
        } catch (Failure failure) {
            drop(failure.reason());
        }
    }

    private Failure explain(IOException problem) {
        return switch (problem) {
            case WebSocketRefusedException refused
            when refused.status() == 401 || refused.status() == 403 ->
                new Failure(
                        Code.PERMISSION_DENIED,
                        label + " refuses the connection with HTTP " + refused.status(),
                        "if it is Deskhand's executor, start it with --allow-host and this name");
            case WebSocketRefusedException refused -> unreachable(refused.getMessage() + " and is no executor");
            case SSLException _ ->
                new Failure(
                        Code.PERMISSION_DENIED,
                        "TLS with " + label + " failed: "
                                + Texts.oneLine(Texts.cut(String.valueOf(problem.getMessage()), 200)),
                        "check the scheme and the host name, or name its certificate in the setting endpoint_certificates");
            case UnknownHostException _ -> unreachable("its host name is unknown");
            case SocketTimeoutException _, ProtocolException _ -> unreachable(String.valueOf(problem.getMessage()));
            default -> unreachable("nothing accepts the connection");
        };
    }

    /** A cua server that wants no token calls {@code authenticate} unknown, and one that wants it hangs up. */
    private void greet(ExecutorAddress address, Deadline deadline) {
        socket.listen(this::receive);
        String token = address.token();
        if (token != null) {
            JsonNode reply =
                    first("authenticate", Map.of("api_key", token, "container_name", address.container()), deadline);
            if (!succeeded(reply) && !isUnknown(reply)) {
                throw denied(reply, "correct its entry in the setting endpoint_tokens");
            }
        }
        JsonNode version = first("version", Map.of(), deadline);
        if (!succeeded(version) && !isUnknown(version)) {
            throw denied(version, "add its token to the setting endpoint_tokens");
        } else if (version.path(ExecutorHello.KEY).path("wire").asInt(0) == ExecutorHello.WIRE) {
            hello = ExecutorProtocol.helloIn(version.path(ExecutorHello.KEY));
        }
    }

    private JsonNode first(String name, Map<String, ?> params, Deadline deadline) {
        return command(name, params, deadline).orElseThrow(() -> unreachable(lost().join()));
    }

    static boolean succeeded(JsonNode reply) {
        return reply.path("success").asBoolean(false);
    }

    static boolean isUnknown(JsonNode reply) {
        return reply.path("error").asString("").contains("Unknown command");
    }

    static String wordsOf(JsonNode reply) {
        return Texts.quote(reply.path("error").asString(""), 300);
    }

    private Failure denied(JsonNode reply, String cure) {
        return reply.path("code").asString("permission_denied").equals("permission_denied")
                ? new Failure(
                        Code.PERMISSION_DENIED,
                        label + " refuses us, saying " + wordsOf(reply),
                        "ask the user to " + cure)
                : unreachable("it says " + wordsOf(reply));
    }

    private Failure unreachable(String cause) {
        return new Failure(
                Code.REMOTE_UNREACHABLE,
                "cannot reach " + label + ": " + cause,
                "check that its executor runs, then try again");
    }
}
