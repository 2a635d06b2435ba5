package dev.deskhand.server.executor;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.wire.ExecutorProtocol;
import dev.deskhand.server.http.ServerWebSocket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.api.StatusCode;
import tools.jackson.databind.JsonNode;

/** One client's WebSocket. */
public final class ExecutorClientSocket extends ServerWebSocket {
    private static final int UNAUTHENTICATED_MESSAGE_BYTES = 4096;
    private static final int MESSAGE_BYTES = 16 << 20;
    private static final Duration BEAT = Duration.ofSeconds(2);
    private static final Duration TIME_TO_AUTHENTICATE = Duration.ofSeconds(10);

    /** A client that answers no ping for this long is taken to be gone, and its keys are released. */
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(20);

    private final DesktopExecutor executor;
    private final Cancellation gone = new Cancellation();
    private final CuaCommands cua;
    private final ExecutorRequestHandler requests;
    private volatile boolean admitted;
    private volatile Deadline patience = Deadline.after(TIME_TO_AUTHENTICATE);

    ExecutorClientSocket(DesktopExecutor executor, ServedDesktop served) {
        this.executor = executor;
        cua = new CuaCommands(served, gone, this);
        requests = new ExecutorRequestHandler(served, gone, this);
    }

    @Override
    public void onWebSocketOpen(Session opened) {
        super.onWebSocketOpen(opened);
        limit(UNAUTHENTICATED_MESSAGE_BYTES, ExecutorProtocol.MAX_MESSAGE_BYTES);
        executor.arrived(this);
        Thread.ofVirtual().name("executor-client").start(() -> keepWatch(opened));
    }

    @Override
    public void onWebSocketText(String text) {
        try {
            JsonNode message = ExecutorProtocol.parse(text);
            if (!admitted) {
                admit(message);
            } else if (message.path("command").asString("").startsWith(ExecutorProtocol.PREFIX)) {
                requests.receive(message);
            } else {
                cua.receive(message);
            }
            heard();
        } catch (Failure refused) {
            var _ = sendText(CuaCommands.refusal(refused));
            if (!admitted || refused.code() == Code.RATE_LIMITED) {
                getSession().close(StatusCode.POLICY_VIOLATION, refused.code().wireName(), Callback.NOOP);
            }
        }
    }

    @Override
    public void onWebSocketPong(ByteBuffer payload) {
        heard();
    }

    @Override
    public void onWebSocketClose(int status, String reason, Callback done) {
        done.succeed();
        Thread.startVirtualThread(this::leave);
    }

    /** Cancels what it asked for, and returns once the keys and buttons that it held are up. */
    synchronized void leave() {
        gone.cancel();
        Optional.ofNullable(getSession()).ifPresent(Session::disconnect);
        cua.letGo();
        executor.left(this);
    }

    private void admit(JsonNode message) {
        if (!message.path("command").asString("").equals("authenticate")) {
            throw new Failure(
                    Code.PERMISSION_DENIED,
                    "authentication is required",
                    "first send authenticate, with the token as api_key");
        }
        executor.admit(this, message.path("params").path("api_key").asString(""));
        admitted = true;
        getSession().setMaxTextMessageSize(MESSAGE_BYTES);
        var _ = sendText("{\"success\":true}");
    }

    private void heard() {
        if (admitted) {
            patience = Deadline.after(LONGEST_SILENCE);
        }
    }

    private void keepWatch(Session opened) {
        var left = new CompletableFuture<Boolean>();
        var _ = gone.onCancel(() -> left.complete(true));
        while (!Deadline.after(BEAT).completes(left) && !patience.expired()) {
            opened.sendPing(ByteBuffer.allocate(0), Callback.NOOP);
        }
        leave();
    }
}
