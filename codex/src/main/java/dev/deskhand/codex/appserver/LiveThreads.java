package dev.deskhand.codex.appserver;

import dev.deskhand.core.collection.BoundedMap;
import java.util.List;
import java.util.Optional;

/** What only the owner of a thread's process can know about it. Codex stores neither its state nor its to-do list. */
public final class LiveThreads {
    public record Live(boolean busy, List<ThreadListener.Todo> todos) {}

    private final BoundedMap<String, Live> threads = BoundedMap.newest(1000);

    public synchronized Optional<Live> find(String id) {
        return Optional.ofNullable(threads.get(id));
    }

    public synchronized void note(String id, ThreadListener.Event event) {
        List<ThreadListener.Todo> todos = find(id).map(Live::todos).orElse(List.of());
        switch (event) {
            case ThreadListener.TurnStarted _ -> threads.put(id, new Live(true, todos));
            case ThreadListener.PlanUpdated update -> threads.put(id, new Live(true, update.plan()));
            case ThreadListener.TurnCompleted _ -> threads.put(id, new Live(false, todos));
            case ThreadListener.Lost _ -> threads.remove(id);
        }
    }
}
