package dev.deskhand.iii.trigger;

import dev.deskhand.iii.bus.BusClient;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The worker's trigger types. */
public record SessionTriggers(
        SessionTrigger started, SessionTrigger stopped, SessionTrigger frames, SessionTrigger activity) {
    public static SessionTriggers offeredOn(BusClient bus) {
        var triggers = new SessionTriggers(
                new SessionTrigger(
                        bus,
                        "computer::session-started",
                        "A session is ready.",
                        SessionTrigger.Delivery.EACH,
                        "session_id:string endpoint:string os:string screen:object timestamp:integer"),
                new SessionTrigger(
                        bus,
                        "computer::session-stopped",
                        "A session has ended; reason is stopped or idle.",
                        SessionTrigger.Delivery.EACH,
                        "session_id:string reason:string timestamp:integer"),
                new SessionTrigger(
                        bus,
                        "computer::frame-changed",
                        "A session's newest frame was replaced or dropped; read it with computer::frame.",
                        SessionTrigger.Delivery.NEWEST,
                        "session_id:string epoch:integer frame_seq:integer change:string width:integer height:integer mime:string bytes:integer timestamp:integer"),
                new SessionTrigger(
                        bus,
                        "computer::activity",
                        "An act or a run has begun, or a run has taken a step.",
                        SessionTrigger.Delivery.EACH,
                        "session_id:string function:string timestamp:integer step:integer max_steps:integer action:string"));
        Stream.of(triggers.started, triggers.stopped, triggers.frames, triggers.activity)
                .forEach(bus.registrations()::triggerType);
        return triggers;
    }

    public void announceActivity(String session, String function, Map<String, Object> more) {
        var payload = new LinkedHashMap<String, Object>(
                Map.of("session_id", session, "function", function, "timestamp", System.currentTimeMillis()));
        payload.putAll(more);
        activity.fire(payload);
    }
}
