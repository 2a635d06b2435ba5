package dev.deskhand.lsp.server;

import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonSerializer;
import com.sun.net.httpserver.Headers;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.eclipse.lsp4j.jsonrpc.Endpoint;
import org.eclipse.lsp4j.jsonrpc.JsonRpcException;
import org.eclipse.lsp4j.jsonrpc.MessageConsumer;
import org.eclipse.lsp4j.jsonrpc.RemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.json.JsonRpcMethod;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.json.StreamMessageConsumer;
import org.eclipse.lsp4j.jsonrpc.json.StreamMessageProducer;
import org.eclipse.lsp4j.jsonrpc.messages.Message;
import org.eclipse.lsp4j.jsonrpc.messages.MessageIssue;
import org.eclipse.lsp4j.jsonrpc.messages.NotificationMessage;
import org.eclipse.lsp4j.jsonrpc.messages.RequestMessage;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseMessage;
import org.eclipse.lsp4j.jsonrpc.services.ServiceEndpoints;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** JSON-RPC with a child process. Sending never blocks, so a server that stops reading can only make us time out. */
final class LspConnection {
    private static final int MAX_MESSAGE_MEGABYTES = 128;
    private static final Duration LAST_WORDS = Duration.ofSeconds(1);
    /** Requests whose answers we read as plain JSON, because LSP4J's types would drop or reject parts of them. */
    private static final Set<String> UNTYPED =
            Set.of("initialize", "shutdown", "workspace/executeCommand", "textDocument/diagnostic");

    private static final JsonSerializer<JsonNode> TO_GSON =
            (node, _, _) -> node.isMissingNode() ? JsonNull.INSTANCE : JsonParser.parseString(node.toString());

    private final String name;
    private final ChildProcess child;
    private final LspDialect dialect;
    private final PositionTranslator positions;
    final MessageJsonHandler json = new TranslatingJsonHandler();
    private final RemoteEndpoint endpoint;
    private final LanguageServer remote;
    private final ExecutorService writer;
    private final Cancellation ended = new Cancellation();
    /** Whether the server runs on without its backend. Only the reading thread uses this. */
    private boolean backendLost;

    LspConnection(String name, ChildProcess child, Endpoint client, LspDialect dialect) {
        this.dialect = dialect;
        positions = new PositionTranslator(dialect.linesRead(), dialect.linesWritten());
        this.name = name;
        this.child = child;
        writer = Executors.newSingleThreadExecutor(
                Thread.ofPlatform().daemon().name("lsp-out-" + child.pid()).factory());
        var stream = new StreamMessageConsumer(child.input(), json);
        endpoint = new RemoteEndpoint(message -> write(stream, message), client);
        endpoint.setJsonHandler(json);
        json.setMethodProvider(endpoint);
        remote = ServiceEndpoints.toServiceObject(endpoint, LanguageServer.class);
        Thread.ofPlatform().daemon().name("lsp-in-" + child.pid()).start(this::read);
    }

    /** Messages sent within one call of this or {@link #tell} have no other between them. */
    synchronized <T extends @Nullable Object> CompletableFuture<T> send(
            Function<LanguageServer, CompletableFuture<T>> request) {
        return request.apply(remote);
    }

    synchronized void tell(Consumer<LanguageServer> notifications) {
        notifications.accept(remote);
    }

    synchronized CompletableFuture<JsonNode> sendUntyped(String method, @Nullable Object params) {
        return endpoint.request(method, params).thenApply(LspConnection::untyped);
    }

    /** What LSP4J read without a type for it. */
    static JsonNode untyped(@Nullable Object value) {
        return Json.parse(value instanceof JsonElement element ? element.toString() : "");
    }

    /** Cancelled, with the cause, once the server is of no more use. */
    Cancellation ended() {
        return ended;
    }

    /** Whether the reply came in time. Throws when the call is cancelled or the server ends. */
    boolean arrives(CompletableFuture<?> reply, Deadline deadline) {
        return whileAlive(deadline, bounded -> bounded.completes(reply));
    }

    /** Runs a wait under a deadline that the server's end cancels too. */
    boolean whileAlive(Deadline deadline, Predicate<Deadline> wait) {
        var either = new Cancellation();
        try (var _ = either.follow(deadline.cancellation());
                var _ = either.follow(ended)) {
            return wait.test(deadline.cancelledBy(either));
        }
    }

    void close() {
        child.close();
        writer.shutdownNow();
    }

    private void write(MessageConsumer stream, Message message) {
        try {
            writer.execute(() -> {
                try {
                    stream.consume(message);
                } catch (JsonRpcException _) {
                    // The server has gone, which the reader reports.
                }
            });
        } catch (RejectedExecutionException _) {
            // The connection is closed, which whoever waits for a reply learns from its end.
        }
    }

    private void read() {
        try (var messages = new Incoming()) {
            messages.listen(this::receive);
        } catch (RuntimeException | StackOverflowError e) {
            garbled(e.toString());
        }
        String how = Deadline.after(LAST_WORDS).completes(child.exit())
                ? "exited with code " + child.exit().join()
                : "closed its output";
        String errors = child.lastErrors(5);
        end(Code.SERVER_FAILED, how + (errors.isEmpty() ? "" : ", saying: " + Texts.cut(errors, 1000)));
    }

    private void receive(Message message) {
        if (message instanceof NotificationMessage notice && notice.getMethod().equals("window/logMessage")) {
            dialect.backendExit(untyped(notice.getParams()).path("message").asString(""))
                    .ifPresent(how -> {
                        backendLost = true;
                        end(Code.SERVER_FAILED, how);
                    });
        }
        if (!backendLost) {
            endpoint.consume(message);
        }
    }

    private void garbled(String detail) {
        end(Code.PROTOCOL_ERROR, "sent something that is not LSP: " + Texts.cut(Texts.oneLine(detail), 200));
    }

    private void end(Code code, String how) {
        ended.cancel(new Failure(code, name + " " + how, "the next call starts it again"));
    }

    /** LSP4J would pass on an answer that it cannot read as an empty one, which would say "nothing found". */
    private void malformed(@Nullable Message message, List<MessageIssue> issues) {
        String detail = issues.getFirst().getText();
        switch (message) {
            case ResponseMessage response
            when response.getId() != null -> {
                response.setError(new ResponseError(ResponseErrorCode.ParseError, detail, null));
                endpoint.consume(response);
            }
            case RequestMessage request -> endpoint.handle(request, issues);
            case NotificationMessage _ ->
                LoggerFactory.getLogger(LspConnection.class).warn("{}: {}", name, detail);
            case null, default -> garbled(detail);
        }
    }

    private static Map<String, JsonRpcMethod> methods() {
        var methods = new HashMap<>(ServiceEndpoints.getSupportedMethods(LanguageServer.class));
        UNTYPED.forEach(method -> methods.put(method, JsonRpcMethod.request(method, JsonElement.class, Object.class)));
        Map<String, JsonRpcMethod> ofClient = ServiceEndpoints.getSupportedMethods(LanguageClient.class);
        LspClientEndpoint.TYPED.forEach(method -> methods.put(method, ofClient.get(method)));
        methods.keySet().removeAll(Set.of("$/progress", "window/workDoneProgress/cancel"));
        return methods;
    }

    private final class TranslatingJsonHandler extends MessageJsonHandler {
        TranslatingJsonHandler() {
            super(methods(), gson -> gson.registerTypeHierarchyAdapter(JsonNode.class, TO_GSON));
        }

        @Override
        public String serialize(Message message) {
            return positions.needed()
                    ? positions.toServer(message, super.serialize(message))
                    : super.serialize(message);
        }

        @Override
        public Message parseMessage(Reader input) {
            if (!positions.needed()) {
                return super.parseMessage(input);
            }
            var text = new StringWriter();
            try {
                input.transferTo(text);
                return super.parseMessage(new StringReader(positions.fromServer(text.toString())));
            } catch (IOException | JacksonException e) {
                throw new JsonParseException(e);
            }
        }
    }

    private final class Incoming extends StreamMessageProducer {
        Incoming() {
            super(child.output(), json, LspConnection.this::malformed);
        }

        @Override
        protected boolean handleMessage(InputStream input, Headers headers) {
            if (headers.contentLength > MAX_MESSAGE_MEGABYTES << 20) {
                garbled("a message of over " + MAX_MESSAGE_MEGABYTES + " MB");
                return false;
            }
            return super.handleMessage(input, headers);
        }

        /** A stray line between messages, such as a banner, does no harm; a broken message may be an answer. */
        @Override
        protected void fireError(Throwable error) {
            if (error instanceof JsonParseException) {
                garbled(String.valueOf(error.getMessage()));
            } else {
                LoggerFactory.getLogger(LspConnection.class).debug("Ignored output of {}", name, error);
            }
        }

        @Override
        protected void fireStreamClosed(Exception cause) {}
    }
}
