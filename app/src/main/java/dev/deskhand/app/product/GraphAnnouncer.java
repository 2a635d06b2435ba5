package dev.deskhand.app.product;

import dev.deskhand.agent.notification.Notification;
import dev.deskhand.agent.notification.Notifier;
import dev.deskhand.codex.graph.GraphMilestone;
import dev.deskhand.core.event.EventPublisher;
import dev.deskhand.core.event.RuntimeEvent;
import java.util.Locale;
import java.util.Map;

/** Turns a graph's milestones into events and notifications. */
record GraphAnnouncer(EventPublisher events, Notifier notifier) {
    void announce(GraphMilestone milestone) {
        String kind = milestone.kind().name().toLowerCase(Locale.ROOT).replace('_', '-');
        events.publish(new RuntimeEvent(
                "graph-" + kind,
                milestone.caller().id(),
                Map.of("graph_id", milestone.graph(), "node_id", milestone.node())));
        String event = switch (milestone.kind()) {
            case NODE_SETTLED -> Notification.DISPATCH_PROGRESS;
            case LOOP_FINISHED -> Notification.LOOP_COMPLETE;
            case APPROVAL_PENDING -> Notification.APPROVAL_PENDING;
            case ATTENTION -> Notification.ERROR;
            case RUN_FINISHED -> Notification.DISPATCH_COMPLETE;
        };
        Notification notification = Notification.of(event, milestone.thread())
                .with("session_title", milestone.summary())
                .with("graph_id", milestone.graph())
                .with("node_id", milestone.node());
        // The notifier reads its settings first, and the graph's lock is held here.
        Thread.startVirtualThread(() -> {
            var _ = notifier.send(milestone.caller(), notification);
        });
    }
}
