package dev.deskhand.codex.history;

import dev.deskhand.codex.appserver.AppServer;
import dev.deskhand.codex.appserver.ThreadRequests;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The threads of one folder, as one call reads them. */
final class ThreadHistory {
    private static final JsonNode SOURCES = Json.tree(List.of("cli", "vscode", "exec", "appServer", "subAgent"));

    /** Items can hold screenshots, and a page must fit in one message. */
    private static final int ITEMS_PER_PAGE = 32;

    record Turn(String id, boolean finished) {}

    private final AppServer server;
    private final Set<String> folders = new LinkedHashSet<>();
    private final Deadline deadline;

    ThreadHistory(AppServer server, Path folder, Deadline deadline) {
        this.server = server;
        this.deadline = deadline;
        folders.add(folder.normalize().toString());
        try {
            folders.add(folder.toRealPath().toString());
        } catch (IOException _) {
            // A folder that is gone may still have threads.
        }
    }

    /** Last updated first. */
    Stream<CodexSession> sessions(int pageSize) {
        ObjectNode query = listing(pageSize).put("sortKey", "updated_at").set("cwd", Json.tree(folders));
        return server.rows("thread/list", query, deadline)
                .map(CodexSession::new)
                .filter(this::visible);
    }

    /** The sub-agents that it started. */
    long children(CodexSession parent) {
        return server.rows("thread/list", listing(100).put("parentThreadId", parent.id()), deadline)
                .count();
    }

    CodexSession require(String id) {
        return ThreadRequests.read(server, id, deadline)
                .map(CodexSession::new)
                .filter(this::visible)
                .orElseThrow(() -> new Failure(
                        Code.NO_SUCH_SESSION,
                        "Session not found: " + Texts.oneLine(id),
                        "session_list shows those of this workspace"));
    }

    /** Oldest first, and fetched only as far as they are used. */
    Stream<SessionMessage> messages(CodexSession session) {
        return items(session)
                .flatMap(row -> SessionMessage.of(row.path("turnId").stringValue(""), row.path("item")).stream());
    }

    /** Every item as {@code {turnId, item}}. */
    Stream<JsonNode> items(CodexSession session) {
        if (session.paged()) {
            return server.rows(
                    "thread/items/list", ThreadRequests.named(session.id()).put("limit", ITEMS_PER_PAGE), deadline);
        }
        return whole(session)
                .flatMap(turn -> turn.path("items")
                        .valueStream()
                        .map(item ->
                                Json.object().set("turnId", turn.path("id")).set("item", item)));
    }

    /** Oldest first. Codex calls a turn that runs in another process interrupted, but gives it no time of ending. */
    List<Turn> turns(CodexSession session) {
        ObjectNode query = ThreadRequests.named(session.id())
                .put("limit", 100)
                .put("sortDirection", "asc")
                .put("itemsView", "notLoaded");
        List<JsonNode> turns =
                (session.paged() ? server.rows("thread/turns/list", query, deadline) : whole(session)).toList();
        return IntStream.range(0, turns.size())
                .mapToObj(i -> new Turn(
                        turns.get(i).path("id").stringValue(""), i < turns.size() - 1 || hasEnded(turns.get(i))))
                .toList();
    }

    private static boolean hasEnded(JsonNode turn) {
        return switch (turn.path("status").stringValue("")) {
            case "completed", "failed" -> true;
            case "interrupted" -> turn.path("completedAt").isNumber();
            default -> false;
        };
    }

    private Stream<JsonNode> whole(CodexSession session) {
        return server.call("thread/read", ThreadRequests.named(session.id()).put("includeTurns", true), deadline)
                .at("/thread/turns")
                .valueStream();
    }

    private boolean visible(CodexSession session) {
        return folders.contains(session.text("cwd"));
    }

    private static ObjectNode listing(int pageSize) {
        ObjectNode query = Json.object().put("limit", pageSize).set("sourceKinds", SOURCES);
        query.putArray("modelProviders");
        return query;
    }
}
