package dev.deskhand.codex.appserver;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.rpc.RpcError;
import dev.deskhand.core.time.Deadline;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What Codex is asked about its threads and their turns. Listings fetch a page only when the one before is used up. */
public record ThreadRequests(AppServer server, Deadline deadline) {
    private static final List<String> SOURCES = List.of("cli", "vscode", "exec", "appServer", "subAgent");

    /** Items can hold screenshots, and a page must fit in one message. */
    private static final int ITEMS_PER_PAGE = 32;

    /** The thread without its turns; empty if Codex knows none of that id, which it calls an invalid request. */
    public Optional<CodexThread> read(String id) {
        try {
            return Optional.of(read(id, false));
        } catch (Failure failure) {
            if (failure.getCause() instanceof RpcError error && error.code() == RpcError.INVALID_REQUEST) {
                return Optional.empty();
            }
            throw failure;
        }
    }

    public Optional<ModelChoice> modelOf(String id) {
        return read(id).map(
                        thread -> new ModelChoice(thread.modelProvider(), thread.model(), thread.reasoningEffort()));
    }

    /** Last updated first. */
    public Stream<CodexThread> startedIn(Set<String> folders, int pageSize) {
        return list(Json.object()
                .put("limit", pageSize)
                .put("sortKey", "updated_at")
                .set("cwd", Json.tree(folders)));
    }

    public Stream<CodexThread> subAgentsOf(CodexThread parent) {
        return list(Json.object().put("limit", 100).put("parentThreadId", parent.id()));
    }

    /** Oldest first. */
    public Stream<ThreadItem.Entry> items(CodexThread thread) {
        if (isPaged(thread)) {
            ObjectNode query = about(thread.id()).put("limit", ITEMS_PER_PAGE);
            return server.rows("thread/items/list", query, ThreadItem.Entry.class, deadline);
        }
        return read(thread.id(), true).turns().stream()
                .flatMap(turn -> turn.items().stream().map(item -> new ThreadItem.Entry(turn.id(), item, null)));
    }

    /** Oldest first. */
    public List<CodexTurn> turns(CodexThread thread) {
        ObjectNode query =
                about(thread.id()).put("limit", 100).put("sortDirection", "asc").put("itemsView", "notLoaded");
        return isPaged(thread)
                ? server.rows("thread/turns/list", query, CodexTurn.class, deadline)
                        .toList()
                : read(thread.id(), true).turns();
    }

    /** Asks for a turn to end, without waiting. */
    public void interrupt(String thread, String turn) {
        var _ = server.send("turn/interrupt", about(thread).put("turnId", turn));
    }

    /** Ends the commands that a thread left running and lets go of it, without waiting. */
    public void release(String thread) {
        var _ = server.send("thread/backgroundTerminals/clean", about(thread));
        var _ = server.send("thread/unsubscribe", about(thread));
    }

    static ObjectNode about(String thread) {
        return Json.object().put("threadId", thread);
    }

    private CodexThread read(String id, boolean turns) {
        JsonNode reply = server.call("thread/read", about(id).put("includeTurns", turns), deadline);
        return AppServer.decode(reply.path("thread"), CodexThread.class);
    }

    private Stream<CodexThread> list(ObjectNode query) {
        query.set("sourceKinds", Json.tree(SOURCES)).putArray("modelProviders");
        return server.rows("thread/list", query, CodexThread.class, deadline);
    }

    /** Older threads can only be read whole. */
    private static boolean isPaged(CodexThread thread) {
        return thread.historyMode().equals("paginated");
    }
}
