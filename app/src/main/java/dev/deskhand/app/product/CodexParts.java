package dev.deskhand.app.product;

import dev.deskhand.agent.notification.Notification;
import dev.deskhand.codex.appserver.HistoryServerPool;
import dev.deskhand.codex.appserver.LiveThreads;
import dev.deskhand.codex.graph.GraphMilestone;
import dev.deskhand.codex.history.CodexSessionFamily;
import dev.deskhand.codex.identity.SubAgentRoles;
import dev.deskhand.codex.orchestration.GraphFamily;
import dev.deskhand.codex.worker.CodexWorkerPool;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.event.EventPublisher;
import dev.deskhand.core.event.RuntimeEvent;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.tool.ToolFamily;
import dev.deskhand.server.console.ConsoleGraphSource;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Codex's sessions, workers and graphs, of which a process has one each. Making them starts and opens nothing. */
final class CodexParts {
    private final EventPublisher events;
    private final AgentParts agent;

    private final SubAgentRoles attribution;
    private final CodexSessionFamily sessions;
    private final GraphFamily graphs;

    CodexParts(ChildProcesses children, EventPublisher events, AgentParts agent) {
        this.events = events;
        this.agent = agent;

        var historyServers = new HistoryServerPool(children);
        var owned = new LiveThreads();
        attribution = new SubAgentRoles(historyServers, agent.roles());
        sessions = new CodexSessionFamily(children, historyServers, owned);
        graphs = new GraphFamily(
                new CodexWorkerPool(children, owned),
                agent.roles(),
                attribution,
                caller -> agent.extensions(caller).topologies(),
                this::announce);
    }

    /** The graphs of the person at a console. */
    ConsoleGraphSource graphSource(Caller person) {
        return new ConsoleGraphs(graphs.graphs(person.folders()), person);
    }

    List<ToolFamily> families() {
        return List.of(sessions, graphs);
    }

    SubAgentRoles attribution() {
        return attribution;
    }

    private void announce(GraphMilestone milestone) {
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
            var _ = agent.notifier().send(milestone.caller(), notification);
        });
    }
}
