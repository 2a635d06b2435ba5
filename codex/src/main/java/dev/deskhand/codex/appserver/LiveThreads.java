package dev.deskhand.codex.appserver;

import java.util.LinkedHashMap;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** What only the owner of a thread's process can know about it. Codex stores neither its state nor its to-do list. */
public final class LiveThreads {
    private static final int MAX_KEPT = 1000;

    /** @param todos each with {@code step} and {@code status}; a missing node until the thread makes a plan */
    public record Live(boolean busy, JsonNode todos) {}

    private final LinkedHashMap<String, Live> threads = new LinkedHashMap<>();

    public synchronized Optional<Live> find(String id) {
        return Optional.ofNullable(threads.get(id));
    }

    /** Follows a notification about the thread. */
    public synchronized void note(String id, String method, JsonNode params) {
        JsonNode todos = find(id).map(Live::todos).orElse(MissingNode.getInstance());
        switch (method) {
            case "turn/started" -> threads.put(id, new Live(true, todos));
            case "turn/plan/updated" -> threads.put(id, new Live(true, params.path("plan")));
            case "turn/completed" -> threads.put(id, new Live(false, todos));
            default -> {}
        }
        if (threads.size() > MAX_KEPT) {
            threads.pollFirstEntry();
        }
    }

    public synchronized void forget(String id) {
        threads.remove(id);
    }
}
