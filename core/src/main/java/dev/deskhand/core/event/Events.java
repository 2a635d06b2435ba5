package dev.deskhand.core.event;

import dev.deskhand.core.time.Cancellation;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** Hands each event to every subscriber, on the publisher's thread: a subscriber that does slow work queues it. */
public final class Events {
    private final List<Consumer<Event>> subscribers = new CopyOnWriteArrayList<>();

    public Cancellation.Registration subscribe(Consumer<Event> subscriber) {
        subscribers.add(subscriber);
        return () -> subscribers.remove(subscriber);
    }

    public void publish(Event event) {
        for (Consumer<Event> subscriber : subscribers) {
            try {
                subscriber.accept(event);
            } catch (RuntimeException e) {
                LoggerFactory.getLogger(Events.class).warn("A subscriber failed on {}", event.type(), e);
            }
        }
    }
}
