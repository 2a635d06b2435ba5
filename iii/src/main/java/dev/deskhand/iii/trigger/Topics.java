package dev.deskhand.iii.trigger;

import dev.deskhand.iii.bus.Bus;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The worker's trigger types. */
public record Topics(Topic started, Topic stopped, Topic frames, Topic activity) {
    public static Topics offeredOn(Bus bus) {
        var topics = new Topics(
                new Topic(
                        bus,
                        "computer::session-started",
                        "A session is ready.",
                        Topic.Delivery.EACH,
                        "session_id:string endpoint:string os:string screen:object timestamp:integer"),
                new Topic(
                        bus,
                        "computer::session-stopped",
                        "A session has ended; reason is stopped or idle.",
                        Topic.Delivery.EACH,
                        "session_id:string reason:string timestamp:integer"),
                new Topic(
                        bus,
                        "computer::frame-changed",
                        "A session's newest frame was replaced or dropped; read it with computer::frame.",
                        Topic.Delivery.NEWEST,
                        "session_id:string epoch:integer frame_seq:integer change:string width:integer height:integer mime:string bytes:integer timestamp:integer"),
                new Topic(
                        bus,
                        "computer::activity",
                        "An act or a run has begun, or a run has taken a step.",
                        Topic.Delivery.EACH,
                        "session_id:string function:string timestamp:integer step:integer max_steps:integer action:string"));
        Stream.of(topics.started, topics.stopped, topics.frames, topics.activity)
                .forEach(bus.offers()::triggerType);
        return topics;
    }

    public void announceActivity(String session, String function, Map<String, Object> more) {
        var payload = new LinkedHashMap<String, Object>(
                Map.of("session_id", session, "function", function, "timestamp", System.currentTimeMillis()));
        payload.putAll(more);
        activity.fire(payload);
    }
}
