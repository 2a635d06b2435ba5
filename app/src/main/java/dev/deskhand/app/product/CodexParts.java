package dev.deskhand.app.product;

import dev.deskhand.agent.extension.Extensions;
import dev.deskhand.agent.extension.Topology;
import dev.deskhand.agent.notice.Notice;
import dev.deskhand.codex.appserver.OwnedThreads;
import dev.deskhand.codex.appserver.Readers;
import dev.deskhand.codex.graph.Milestone;
import dev.deskhand.codex.history.SessionFamily;
import dev.deskhand.codex.identity.Attribution;
import dev.deskhand.codex.orchestration.GraphFamily;
import dev.deskhand.codex.worker.Workers;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.event.Event;
import dev.deskhand.core.event.Events;
import dev.deskhand.core.process.Children;
import dev.deskhand.core.tool.Family;
import dev.deskhand.server.console.GraphDesk;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Codex's sessions, workers and graphs, of which a process has one each. Making them starts and opens nothing. */
public final class CodexParts {
    private final Events events;
    private final RoleParts roles;
    private final Function<Caller, Extensions> extensions;
    private final Attribution attribution;
    private final SessionFamily sessions;
    private final GraphFamily graphs;

    CodexParts(Children children, Events events, RoleParts roles, Function<Caller, Extensions> extensions) {
        this.events = events;
        this.roles = roles;
        this.extensions = extensions;
        var readers = new Readers(children);
        var owned = new OwnedThreads();
        attribution = new Attribution(readers, roles.roles());
        sessions = new SessionFamily(children, readers, owned);
        graphs = new GraphFamily(
                new Workers(children, owned), roles.roles(), attribution, this::topologies, this::announce);
    }

    /** The graphs of the person at a console. */
    public GraphDesk desk(Caller person) {
        return new ConsoleGraphs(graphs.graphs(person.homes()), person);
    }

    List<Family> families() {
        return List.of(sessions, graphs);
    }

    Attribution attribution() {
        return attribution;
    }

    private Map<String, Topology> topologies(Caller caller) {
        Extensions added = extensions.apply(caller);
        return added.topologyNames().stream()
                .collect(Collectors.toMap(
                        name -> name, name -> added.topology(name).orElseThrow()));
    }

    private void announce(Milestone milestone) {
        String kind = milestone.kind().name().toLowerCase(Locale.ROOT).replace('_', '-');
        events.publish(new Event(
                "graph-" + kind,
                milestone.caller().id(),
                Map.of("graph_id", milestone.graph(), "node_id", milestone.node())));
        String event = switch (milestone.kind()) {
            case NODE_SETTLED -> Notice.DISPATCH_PROGRESS;
            case LOOP_FINISHED -> Notice.LOOP_COMPLETE;
            case APPROVAL_PENDING -> Notice.APPROVAL_PENDING;
            case ATTENTION -> Notice.ERROR;
            case RUN_FINISHED -> Notice.DISPATCH_COMPLETE;
        };
        Notice notice = Notice.of(event, milestone.thread())
                .with("session_title", milestone.summary())
                .with("graph_id", milestone.graph())
                .with("node_id", milestone.node());
        // The notifier reads its settings first, and the graph's lock is held here.
        Thread.startVirtualThread(() -> {
            var _ = roles.notifier().send(milestone.caller(), notice);
        });
    }
}
