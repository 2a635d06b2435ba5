package dev.deskhand.iii.bus;

import java.util.stream.Stream;

/** The worker's trigger types. */
public record SessionTriggers(
        SessionTrigger started, SessionTrigger stopped, SessionTrigger frames, SessionTrigger activity) {
    public static SessionTriggers offeredOn(BusClient bus) {
        var triggers = new SessionTriggers(
                new SessionTrigger(bus, "computer::session-started", SessionTrigger.Delivery.EACH),
                new SessionTrigger(bus, "computer::session-stopped", SessionTrigger.Delivery.EACH),
                new SessionTrigger(bus, "computer::frame-changed", SessionTrigger.Delivery.NEWEST),
                new SessionTrigger(bus, "computer::activity", SessionTrigger.Delivery.EACH));
        Stream.of(triggers.started, triggers.stopped, triggers.frames, triggers.activity)
                .forEach(bus.registrations()::triggerType);
        return triggers;
    }
}
