package dev.deskhand.server.rest;

import dev.deskhand.core.event.EventPublisher;
import dev.deskhand.core.event.RuntimeEvent;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import dev.deskhand.server.http.HttpRoute;
import dev.deskhand.server.http.RouteExchange;
import dev.deskhand.server.http.ServerSentEvents;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;

/** Streams the runtime's events. A reader that falls behind loses events and is told so; it delays nobody. */
public record EventsRoute(EventPublisher events) implements HttpRoute {
    private static final int BACKLOG = 1024;
    private static final Duration KEEP_ALIVE = Duration.ofSeconds(5);

    @Override
    public void serve(RouteExchange exchange) throws IOException {
        Predicate<RuntimeEvent> wanted = filterOf(exchange);
        var backlog = new ArrayBlockingQueue<RuntimeEvent>(BACKLOG);
        var dropped = new AtomicLong();
        try (var _ = events.subscribe(event -> {
            if (wanted.test(event) && !backlog.offer(event)) {
                dropped.incrementAndGet();
            }
        })) {
            ServerSentEvents stream = exchange.stream();
            while (true) {
                RuntimeEvent event = backlog.poll(KEEP_ALIVE.toMillis(), TimeUnit.MILLISECONDS);
                if (event == null) {
                    stream.keepAlive();
                } else {
                    stream.send(event.type(), dataOf(event));
                }
                if (backlog.isEmpty() && dropped.get() > 0) {
                    stream.send("events-dropped", Json.write(Map.of("count", dropped.getAndSet(0))));
                }
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private static Predicate<RuntimeEvent> filterOf(RouteExchange exchange) {
        Optional<List<String>> types = exchange.query("type").map(list -> List.of(list.split(",")));
        Optional<String> caller = exchange.query("caller");
        Optional<String> session = exchange.query("session_id");
        return event -> types.map(list -> list.contains(event.type())).orElse(true)
                && caller.map(event.caller()::equals).orElse(true)
                && session.map(id -> id.equals(event.payload().get("session_id")))
                        .orElse(true);
    }

    private static String dataOf(RuntimeEvent event) {
        var data = new LinkedHashMap<String, Object>();
        data.put("type", event.type());
        data.put("caller", event.caller());
        data.put("timestamp", System.currentTimeMillis());
        data.putAll(event.payload());
        return Texts.wellFormed(Json.write(data));
    }
}
