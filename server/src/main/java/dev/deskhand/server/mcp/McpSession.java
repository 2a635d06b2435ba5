package dev.deskhand.server.mcp;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.rpc.LineReader;
import dev.deskhand.core.rpc.RpcError;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.tool.CallClient;
import dev.deskhand.core.tool.Progress;
import dev.deskhand.core.toolbox.ToolConnection;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One client's conversation, whatever carries it. Tool calls run side by side; everything else is answered at once. */
public final class McpSession {
    private final ToolConnection connection;
    private final Replies replies;
    private final Map<String, Cancellation> running;
    private final Sampling sampling;
    private final String scope;

    public McpSession(ToolConnection connection, String version) {
        this(connection, version, new ConcurrentHashMap<>(), new Sampling(), "");
    }

    /** Sessions with the same {@code running} and {@code scope} can cancel each other's calls. */
    McpSession(
            ToolConnection connection,
            String version,
            Map<String, Cancellation> running,
            Sampling sampling,
            String scope) {
        this.sampling = sampling;
        this.running = running;
        this.scope = scope;
        this.connection = connection;
        replies = new Replies(connection.catalogue(), version);
    }

    /**
     * Takes a message or a batch of them, in the order of arrival, and never throws.
     *
     * @param notify carries progress to the client before the reply
     * @return the reply, or nothing where none is due
     */
    public CompletableFuture<Optional<Outgoing>> receive(String text, Consumer<Outgoing> notify) {
        try {
            return receive(parse(text), notify);
        } catch (RpcError error) {
            return now(Outgoing.error(null, error));
        }
    }

    public CompletableFuture<Optional<Outgoing>> receive(LineReader.Line line, Consumer<Outgoing> notify) {
        return switch (line) {
            case LineReader.Line.Unreadable(String why) ->
                now(Outgoing.error(null, new RpcError(RpcError.PARSE_ERROR, "Parse error: " + why)));
            case LineReader.Line.Text(String text) -> receive(text, notify);
        };
    }

    /** Cancels the calls that are under way, for a client that has left. */
    public void cancelAll() {
        running.forEach((key, cancellation) -> {
            if (key.startsWith(scope)) {
                cancellation.cancel();
            }
        });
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

    public CompletableFuture<Optional<Outgoing>> receive(JsonNode message, Consumer<Outgoing> notify) {
        if (!message.isArray() || message.isEmpty()) {
            return receiveOne(message, notify);
        }
        var parts = message.valueStream().map(part -> receiveOne(part, notify)).toList();
        return CompletableFuture.allOf(parts.toArray(CompletableFuture<?>[]::new))
                .thenApply(_ -> Outgoing.batch(
                        parts.stream().flatMap(part -> part.join().stream()).toList()));
    }

    private CompletableFuture<Optional<Outgoing>> receiveOne(JsonNode message, Consumer<Outgoing> notify) {
        JsonNode id = message.path("id");
        boolean hasId = id.isString() || id.isNumber();
        JsonNode method = message.path("method");
        try {
            if (method.isString() && hasId) {
                return answer(method.stringValue(), id, message.path("params"), notify);
            } else if (method.isString() && id.isMissingNode()) {
                notice(method.stringValue(), message.path("params"));
            } else if (message.has("result") || message.has("error")) {
                sampling.answered(scope, message);
            } else {
                throw new RpcError(
                        RpcError.INVALID_REQUEST, "Invalid request: it needs a method and a string or number id");
            }
            return CompletableFuture.completedFuture(Optional.empty());
        } catch (RpcError error) {
            return now(Outgoing.error(hasId ? id : null, error));
        } catch (RuntimeException bug) {
            return now(internalError(hasId ? id : null, bug));
        }
    }

    /** Hosts also cancel requests that have finished, which means nothing. */
    private void notice(String method, JsonNode params) {
        if (method.equals("notifications/cancelled")) {
            Optional.ofNullable(running.get(scope + params.path("requestId"))).ifPresent(Cancellation::cancel);
        }
    }

    private CompletableFuture<Optional<Outgoing>> answer(
            String method, JsonNode id, JsonNode params, Consumer<Outgoing> notify) {
        Revision revision = Revision.of(params);
        return switch (method) {
            case "initialize" -> {
                sampling.introduced(scope, params.path("capabilities"));
                yield now(Outgoing.reply(id, replies.initialize(params)));
            }
            case "server/discover" -> now(Outgoing.reply(id, replies.discover()));
            case "ping" -> now(Outgoing.reply(id, replies.empty(revision)));
            case "tools/list" -> now(Outgoing.reply(id, replies.tools(revision)));
            case "tools/call" -> call(id, params, revision, notify);
            default -> throw new RpcError(RpcError.METHOD_NOT_FOUND, "Method not found: " + Texts.cut(method, 100));
        };
    }

    private CompletableFuture<Optional<Outgoing>> call(
            JsonNode id, JsonNode params, Revision revision, Consumer<Outgoing> notify) {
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
                revision == Revision.HANDSHAKE ? sampling.of(scope, notify) : Optional.empty());
        return connection
                .submit(params.path("name").stringValue(), arguments, cancellation, client)
                .thenApply(result -> {
                    running.remove(key, cancellation);
                    // The stateless revision forbids a reply to a request that the client cancelled.
                    boolean withdrawn = revision == Revision.STATELESS
                            && cancellation.reason().isPresent();
                    return withdrawn
                            ? Optional.<Outgoing>empty()
                            : Optional.of(Outgoing.reply(id, Replies.call(result, revision)));
                })
                .exceptionally(bug -> Optional.of(internalError(id, bug)));
    }

    private static Progress progress(JsonNode params, Cancellation cancellation, Consumer<Outgoing> notify) {
        JsonNode token = params.path("_meta").path("progressToken");
        if (!token.isString() && !token.isNumber()) {
            return Progress.IGNORED;
        }
        return (done, total, message) -> {
            if (cancellation.reason().isEmpty()) {
                ObjectNode notification = Json.object().put("jsonrpc", "2.0").put("method", "notifications/progress");
                notification
                        .putObject("params")
                        .set("progressToken", token)
                        .put("progress", done)
                        .put("total", total)
                        .put("message", Texts.wellFormed(message));
                notify.accept(Outgoing.of(notification));
            }
        };
    }

    private static Outgoing internalError(@Nullable JsonNode id, Throwable bug) {
        LoggerFactory.getLogger(McpSession.class).error("A request failed unexpectedly", bug);
        return Outgoing.error(id, new RpcError(RpcError.INTERNAL_ERROR, "Internal error; see Deskhand's log"));
    }

    private static CompletableFuture<Optional<Outgoing>> now(Outgoing reply) {
        return CompletableFuture.completedFuture(Optional.of(reply));
    }
}
