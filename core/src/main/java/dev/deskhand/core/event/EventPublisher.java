package dev.deskhand.core.event;

import dev.deskhand.core.time.Cancellation;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** Hands each event to every subscriber, on the publisher's thread: a subscriber that does slow work queues it. */
public final class EventPublisher {
    private final List<Consumer<RuntimeEvent>> subscribers = new CopyOnWriteArrayList<>();

    public Cancellation.Registration subscribe(Consumer<RuntimeEvent> subscriber) {
        subscribers.add(subscriber);
        return () -> subscribers.remove(subscriber);
    }

    public void publish(RuntimeEvent event) {
        for (Consumer<RuntimeEvent> subscriber : subscribers) {
            try {
                subscriber.accept(event);
            } catch (RuntimeException e) {
                LoggerFactory.getLogger(EventPublisher.class).warn("A subscriber failed on {}", event.type(), e);
            }
        }
    }
}
