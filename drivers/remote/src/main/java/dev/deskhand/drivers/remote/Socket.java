package dev.deskhand.drivers.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.wire.ExecutorHello;
import dev.deskhand.desktop.wire.ExecutorProtocol;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.nio.ByteBuffer;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One WebSocket connection, which has shown its token and learnt what is at the far end. */
final class Socket implements WebSocket.Listener {
    private static final Duration BEAT = Duration.ofSeconds(2);
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(10);

    /** Takes whole messages, on the connection's own thread. */
    interface Receiver {
        void text(String message);

        void binary(byte[] message);
    }

    private final String label;
    private final CompletableFuture<String> lost = new CompletableFuture<>();
    private final StringBuilder text = new StringBuilder();
    private final List<byte[]> pieces = new ArrayList<>();
    private final CompletableFuture<WebSocket> opened = new CompletableFuture<>();
    private int pieceBytes;
    private CompletableFuture<WebSocket> sending = opened;
    private volatile @Nullable Receiver receiver;
    private volatile @Nullable CompletableFuture<String> awaited;
    private volatile long heardNanos = System.nanoTime();
    private volatile @Nullable ExecutorHello hello;

    private Socket(String label) {
        this.label = label;
    }

    static Socket open(ExecutorAddress address, Deadline whole) {
        Deadline deadline = whole.within(address.connectLimit());
        var socket = new Socket(address.label());
        try {
            socket.connect(address, deadline);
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
        return lost;
    }

    /** Hands every message to the receiver from now on, and drops the connection when the far end falls silent. */
    void multiplex(Receiver other) {
        receiver = other;
        Thread.ofVirtual().name("remote-beat").start(() -> {
            while (!Deadline.after(BEAT).completes(lost)) {
                if (System.nanoTime() - heardNanos > LONGEST_SILENCE.toNanos()) {
                    drop("nothing was heard for " + LONGEST_SILENCE.toSeconds() + " s");
                } else {
                    enqueue(socket -> socket.sendPing(ByteBuffer.allocate(0)));
                }
            }
        });
    }

    void send(String message) {
        enqueue(socket -> socket.sendText(message, true));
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
            var _ = deadline.completes(CompletableFuture.anyOf(reply, lost));
        } finally {
            if (!reply.isDone()) {
                drop("it did not answer in time");
            }
        }
        return reply.isDone() ? Optional.of(ExecutorProtocol.parse(reply.join())) : Optional.empty();
    }

    void drop(String cause) {
        if (lost.complete(cause)) {
            var _ = opened.thenAccept(WebSocket::abort);
        }
    }

    @Override
    public void onOpen(WebSocket socket) {
        opened.complete(socket);
        socket.request(Long.MAX_VALUE);
    }

    @Override
    public @Nullable CompletionStage<?> onText(WebSocket socket, CharSequence data, boolean last) {
        if (fits(text.append(data).length()) && last) {
            String whole = text.toString();
            text.setLength(0);
            text.trimToSize();
            deliver(whole);
        }
        return null;
    }

    @Override
    public @Nullable CompletionStage<?> onBinary(WebSocket socket, ByteBuffer data, boolean last) {
        byte[] piece = new byte[data.remaining()];
        data.get(piece);
        pieces.add(piece);
        pieceBytes += piece.length;
        if (fits(pieceBytes) && last) {
            ByteBuffer whole = ByteBuffer.allocate(pieceBytes);
            pieces.forEach(whole::put);
            pieces.clear();
            pieceBytes = 0;
            Optional.ofNullable(receiver)
                    .ifPresentOrElse(
                            taker -> taker.binary(whole.array()), () -> deliver(new String(whole.array(), UTF_8)));
        }
        return null;
    }

    @Override
    public @Nullable CompletionStage<?> onPong(WebSocket socket, ByteBuffer message) {
        heardNanos = System.nanoTime();
        return null;
    }

    @Override
    public @Nullable CompletionStage<?> onClose(WebSocket socket, int status, String reason) {
        drop("it closed the connection");
        return null;
    }

    @Override
    public void onError(WebSocket socket, Throwable error) {
        drop(error instanceof Failure failure ? failure.reason() : "the connection broke");
    }

    private void deliver(String message) {
        Receiver taker = receiver;
        CompletableFuture<String> reply = awaited;
        if (taker != null) {
            taker.text(message);
        } else if (reply != null) {
            reply.complete(message);
        }
    }

    private boolean fits(int length) {
        heardNanos = System.nanoTime();
        if (length > ExecutorProtocol.MAX_MESSAGE_BYTES) {
            drop("it sent a message of over " + (ExecutorProtocol.MAX_MESSAGE_BYTES >> 20) + " MiB");
        }
        return !lost.isDone();
    }

    /** The JDK's WebSocket takes one message at a time. */
    private synchronized void enqueue(Function<WebSocket, CompletableFuture<WebSocket>> write) {
        sending = sending.thenCompose(write).whenComplete((_, problem) -> {
            if (problem != null) {
                drop("the connection broke");
            }
        });
    }

    private void connect(ExecutorAddress address, Deadline deadline) {
        CompletableFuture<WebSocket> attempt = address.http()
                .newWebSocketBuilder()
                .connectTimeout(deadline.remaining().plusSeconds(1))
                .buildAsync(address.way().get(), this);
        if (!deadline.completes(attempt)) {
            throw unreachable("it did not answer in time");
        } else if (attempt.isCompletedExceptionally()) {
            throw explain(attempt.exceptionNow());
        }
    }

    private Failure explain(Throwable problem) {
        for (Throwable cause = problem; cause != null; cause = cause.getCause()) {
            if (cause instanceof WebSocketHandshakeException refused) {
                int status = refused.getResponse().statusCode();
                return status == 401 || status == 403
                        ? new Failure(
                                Code.PERMISSION_DENIED,
                                label + " refuses the connection with HTTP " + status,
                                "if it is Deskhand's executor, start it with --allow-host and this name")
                        : unreachable("it answers HTTP " + status + " and is no executor");
            } else if (cause instanceof SSLException) {
                return new Failure(
                        Code.PERMISSION_DENIED,
                        "TLS with " + label + " failed: "
                                + Texts.oneLine(Texts.cut(String.valueOf(cause.getMessage()), 200)),
                        "check the scheme and the host name, or name its certificate in the setting endpoint_certificates");
            } else if (cause instanceof UnresolvedAddressException) {
                return unreachable("its host name is unknown");
            }
        }
        return unreachable("nothing accepts the connection");
    }

    /** A cua server that wants no token calls {@code authenticate} unknown, and one that wants it hangs up. */
    private void greet(ExecutorAddress address, Deadline deadline) {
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
        return command(name, params, deadline).orElseThrow(() -> unreachable(lost.join()));
    }

    static boolean succeeded(JsonNode reply) {
        return reply.path("success").asBoolean(false);
    }

    static boolean isUnknown(JsonNode reply) {
        return reply.path("error").asString("").contains("Unknown command");
    }

    static String wordsOf(JsonNode reply) {
        return Texts.quote(Texts.cut(reply.path("error").asString(""), 300));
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
