package dev.deskhand.server.mcp;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.rpc.LineReader;
import dev.deskhand.core.rpc.RpcError;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.tool.CallClient;
import dev.deskhand.core.tool.Progress;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.toolbox.ToolConnection;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One client's conversation, whatever carries it. Tool calls run side by side; everything else is answered at once. */
public final class McpSession implements AutoCloseable {
    private volatile ToolConnection connection;
    private volatile McpResults results;
    private final String version;
    private final Map<String, Cancellation> running;
    private final McpSampling sampling;
    private final String scope;
    private final ThreadConnections threads = new ThreadConnections();
    private final McpRoots roots = new McpRoots();

    /** The latest request that waits for the workspace to be known. Null until one has asked for it. */
    private @Nullable CompletableFuture<?> waiting = CompletableFuture.completedFuture(true);

    public McpSession(ToolConnection connection, String version) {
        this(connection, version, new ConcurrentHashMap<>(), new McpSampling(), "");
    }

    /** For a client that started this process, whose folder need not be its project.  */
    public static McpSession followingRoots(ToolConnection connection, String version) {
        var session = new McpSession(connection, version);
        session.waiting = null;
        return session;
    }

    /** Sessions with the same {@code running} and {@code scope} can cancel each other's calls. */
    McpSession(
            ToolConnection connection,
            String version,
            Map<String, Cancellation> running,
            McpSampling sampling,
            String scope) {
        this.sampling = sampling;
        this.running = running;
        this.scope = scope;
        this.version = version;
        this.connection = connection;
        results = new McpResults(connection.catalogue(), version);
    }

    /**
     * Takes a message or a batch of them, in the order of arrival, and never throws.
     *
     * @param notify carries progress to the client before the reply
     * @return the reply, or nothing where none is due
     */
    public CompletableFuture<Optional<McpMessage>> receive(String text, Consumer<McpMessage> notify) {
        try {
            return receive(parse(text), notify);
        } catch (RpcError error) {
            return now(McpMessage.error(null, error));
        }
    }

    public CompletableFuture<Optional<McpMessage>> receive(LineReader.Line line, Consumer<McpMessage> notify) {
        return switch (line) {
            case LineReader.Line.Unreadable(String why) ->
                now(McpMessage.error(null, new RpcError(RpcError.PARSE_ERROR, "Parse error: " + why)));
            case LineReader.Line.Text(String text) -> receive(text, notify);
        };
    }

    public ToolConnection connection() {
        return connection;
    }

    /** Cancels the calls that are under way, for a client that has left. */
    public void cancelAll() {
        running.forEach((key, cancellation) -> {
            if (key.startsWith(scope)) {
                cancellation.cancel();
            }
        });
    }

    static @Nullable JsonNode idOf(JsonNode message) {
        JsonNode id = message.path("id");
        return id.isString() || id.isNumber() ? id : null;
    }

    static JsonNode parse(String text) {
        try {
            return Json.parse(text);
        } catch (JacksonException e) {
            String where = e.getLocation() == null
                    ? ""
                    : " at character " + e.getLocation().getColumnNr();
            throw new RpcError(
                    RpcError.PARSE_ERROR, "Parse error: not JSON, or nested over " + Json.MAX_DEPTH + " deep" + where);
        }
    }

    public CompletableFuture<Optional<McpMessage>> receive(JsonNode message, Consumer<McpMessage> notify) {
        if (!message.isArray() || message.isEmpty()) {
            return receiveOne(message, notify);
        }
        var parts = message.valueStream().map(part -> receiveOne(part, notify)).toList();
        return CompletableFuture.allOf(parts.toArray(CompletableFuture<?>[]::new))
                .thenApply(_ -> McpMessage.batch(
                        parts.stream().flatMap(part -> part.join().stream()).toList()));
    }

    private CompletableFuture<Optional<McpMessage>> receiveOne(JsonNode message, Consumer<McpMessage> notify) {
        JsonNode id = idOf(message);
        JsonNode method = message.path("method");
        try {
            if (method.isString() && id != null) {
                return answer(method.stringValue(), id, message.path("params"), notify);
            } else if (method.isString() && !message.has("id")) {
                notice(method.stringValue(), message.path("params"));
            } else if (message.has("result") || message.has("error")) {
                if (!roots.answered(message)) {
                    sampling.answered(scope, message);
                }
            } else {
                throw new RpcError(
                        RpcError.INVALID_REQUEST, "Invalid request: it needs a method and a string or number id");
            }
            return CompletableFuture.completedFuture(Optional.empty());
        } catch (RpcError error) {
            return now(McpMessage.error(id, error));
        } catch (RuntimeException bug) {
            return now(internalError(id, bug));
        }
    }

    /** Hosts also cancel requests that have finished, which means nothing. */
    private void notice(String method, JsonNode params) {
        if (method.equals("notifications/cancelled")) {
            Optional.ofNullable(running.get(scope + params.path("requestId"))).ifPresent(Cancellation::cancel);
        }
    }

    private CompletableFuture<Optional<McpMessage>> answer(
            String method, JsonNode id, JsonNode params, Consumer<McpMessage> notify) {
        McpRevision revision = McpRevision.of(params);
        return switch (method) {
            case "initialize" -> {
                sampling.introduced(scope, params.path("capabilities"));
                roots.introduced(params.path("capabilities"));
                yield now(McpMessage.reply(id, results.initialize(params)));
            }
            case "server/discover" -> now(McpMessage.reply(id, results.discover()));
            case "ping" -> now(McpMessage.reply(id, results.empty(revision)));
            case "tools/list" ->
                inWorkspace(revision, notify, () -> now(McpMessage.reply(id, results.tools(revision))));
            case "tools/call" -> call(id, params, revision, notify);
            default -> throw new RpcError(RpcError.METHOD_NOT_FOUND, "Method not found: " + Texts.cut(method, 100));
        };
    }

    private CompletableFuture<Optional<McpMessage>> call(
            JsonNode id, JsonNode params, McpRevision revision, Consumer<McpMessage> notify) {
        if (!params.path("name").isString()) {
            throw new RpcError(RpcError.INVALID_PARAMS, "Invalid params: tools/call needs the tool's name");
        }
        var cancellation = new Cancellation();
        String key = scope + id;
        running.put(key, cancellation);
        JsonNode arguments = params.hasNonNull("arguments") ? params.path("arguments") : Json.object();
        var client = new CallClient(
                progress(params, cancellation, notify),
                params.path("_meta").isObject() ? params.path("_meta") : Json.object(),
                revision == McpRevision.HANDSHAKE ? sampling.of(scope, notify) : Optional.empty());
        return inWorkspace(revision, notify, () -> submit(params, arguments, cancellation, client))
                .thenApply(result -> {
                    running.remove(key, cancellation);
                    // The stateless revision forbids a reply to a request that the client cancelled.
                    boolean withdrawn = revision == McpRevision.STATELESS
                            && cancellation.reason().isPresent();
                    return withdrawn
                            ? Optional.<McpMessage>empty()
                            : Optional.of(McpMessage.reply(id, McpResults.call(result, revision)));
                })
                .exceptionally(bug -> Optional.of(internalError(id, bug)));
    }

    private CompletableFuture<Result> submit(
            JsonNode params, JsonNode arguments, Cancellation cancellation, CallClient client) {
        try {
            ToolConnection own = connection.caller().attachment().connected()
                    ? threads.of(connection, params.path("_meta"))
                    : connection;
            return own.submit(params.path("name").stringValue(), arguments, cancellation, client);
        } catch (Failure tooMany) {
            return CompletableFuture.completedFuture(Result.of(tooMany));
        }
    }

    /** Ends what the client and its threads own. */
    @Override
    public void close() {
        threads.close();
        connection.close();
    }

    /** Starts the work once the workspace is known, and in the order of arrival. */
    private synchronized <T> CompletableFuture<T> inWorkspace(
            McpRevision revision, Consumer<McpMessage> send, Supplier<CompletableFuture<T>> work) {
        if (waiting == null) {
            waiting = roots.workspaceOf(connection.caller(), revision, send).thenAccept(this::moveTo);
        }
        if (waiting.isDone()) {
            return work.get();
        }
        var outcome = new CompletableFuture<T>();
        waiting = waiting.handle((_, _) -> true).thenRun(() -> {
            var _ = work.get().whenComplete((result, bug) -> {
                var _ = bug == null ? outcome.complete(result) : outcome.completeExceptionally(bug);
            });
        });
        return outcome;
    }

    private void moveTo(Path workspace) {
        if (!workspace.equals(connection.caller().workspace())) {
            ToolConnection before = connection;
            connection = before.sibling(before.caller().in(workspace));
            before.close();
            results = new McpResults(connection.catalogue(), version);
        }
    }

    private static Progress progress(JsonNode params, Cancellation cancellation, Consumer<McpMessage> notify) {
        JsonNode token = params.path("_meta").path("progressToken");
        if (!token.isString() && !token.isNumber()) {
            return Progress.IGNORED;
        }
        return (done, total, message) -> {
            if (cancellation.reason().isEmpty()) {
                ObjectNode step = Json.object()
                        .set("progressToken", token)
                        .put("progress", done)
                        .put("total", total)
                        .put("message", Texts.wellFormed(message));
                notify.accept(McpMessage.of(McpMessage.method("notifications/progress", step)));
            }
        };
    }

    private static McpMessage internalError(@Nullable JsonNode id, Throwable bug) {
        LoggerFactory.getLogger(McpSession.class).error("A request failed unexpectedly", bug);
        return McpMessage.error(id, new RpcError(RpcError.INTERNAL_ERROR, "Internal error; see Deskhand's log"));
    }

    private static CompletableFuture<Optional<McpMessage>> now(McpMessage reply) {
        return CompletableFuture.completedFuture(Optional.of(reply));
    }
}
