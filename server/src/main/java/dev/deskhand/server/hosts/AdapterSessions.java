package dev.deskhand.server.hosts;

import static java.util.Objects.requireNonNull;

import dev.deskhand.agent.dispatch.HostEventDispatcher;
import dev.deskhand.agent.host.Host;
import dev.deskhand.agent.host.HostSession;
import dev.deskhand.agent.role.Role;
import dev.deskhand.agent.role.RoleSet;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.collection.BoundedMap;
import dev.deskhand.core.toolbox.Toolbox;
import dev.deskhand.server.mcp.McpSession;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The sessions of one adapter. Each is a caller of its own, whose workspace follows its directory. */
final class AdapterSessions {
    private static final class Entry {
        private HostSession session;
        /** The newest is in use. Calls that began on an earlier one finish there. */
        private final LinkedHashMap<Caller, McpSession> connections = new LinkedHashMap<>();

        Entry(HostSession session) {
            this.session = session;
        }
    }

    private final Host host;
    private final Caller relay;
    private final Toolbox toolbox;
    private final HostEventDispatcher dispatcher;
    private final Map<String, Entry> entries =
            BoundedMap.lastUsed(HostEventDispatcher.MOST_SESSIONS, (_, entry) -> end(entry));

    AdapterSessions(Host host, Caller relay, Toolbox toolbox, HostEventDispatcher dispatcher) {
        this.host = host;
        this.relay = relay;
        this.toolbox = toolbox;
        this.dispatcher = dispatcher;
    }

    /**
     * The session that a request is about. Every request says all of it, so a new runtime needs no history. Its id is
     * empty for a call that belongs to no session.
     */
    synchronized HostSession enter(JsonNode described) {
        String id = described.path("id").asString("");
        String parent = described.path("parent").stringValue(null);
        String callerId = HostEventDispatcher.callerId(host.name(), id.isEmpty() ? relay.id() : id);
        Caller caller = callerAt(relay, callerId, described.path("directory").asString(""));
        String role = roleOf(caller, described.path("agent").asString(""), parent);
        var session =
                new HostSession(host, id, parent, described.path("title").stringValue(null), caller.actingAs(role));
        Entry entry = entries.computeIfAbsent(id, _ -> new Entry(session));
        if (!entry.session.caller().workspace().equals(caller.workspace())) {
            leaveWorkspace(entry.session.caller());
        }
        entry.session = session;

        return session;
    }

    synchronized McpSession toolsOf(HostSession session) {
        return requireNonNull(entries.get(session.id()))
                .connections
                .computeIfAbsent(session.caller(), caller -> new McpSession(toolbox.connect(caller), ""));
    }

    /** Every MCP session on which a call of this one may be running. */
    synchronized List<McpSession> allToolsOf(String id) {
        Entry entry = entries.get(id);
        return entry == null ? List.of() : List.copyOf(entry.connections.values());
    }

    void leaveWorkspace(Caller caller) {
        toolbox.families().forEach(family -> family.leaveWorkspace(caller));
    }

    synchronized void leave(String id) {
        Optional.ofNullable(entries.remove(id)).ifPresent(AdapterSessions::end);
    }

    /** Ends what every session owns, and returns the sessions. */
    synchronized List<HostSession> leaveAll() {
        List<Entry> all = List.copyOf(entries.values());
        entries.clear();
        all.forEach(AdapterSessions::end);
        return all.stream().map(entry -> entry.session).toList();
    }

    /** The relay's caller under another id, in this directory if it is an absolute path. */
    static Caller callerAt(Caller relay, String id, String directory) {
        Path workspace = Path.of(directory).isAbsolute() ? Path.of(directory).normalize() : relay.workspace();
        return relay.named(id).in(workspace);
    }

    /** The roles that may act. Under {@code --role} they are its tree alone, so no other role can lift its limits. */
    Stream<Role> roles(Caller caller) {
        RoleSet all = dispatcher.rolesOf(caller);
        return relay.role() == null
                ? all.all().stream()
                : all.find(relay.role()).stream().flatMap(Role::tree);
    }

    /** The role that the host runs as this agent, else the parent's, else the relay's. */
    private @Nullable String roleOf(Caller caller, String agent, @Nullable String parent) {
        if (!agent.isEmpty() && roles(caller).anyMatch(role -> role.id().equals(agent))) {
            return agent;
        }
        Entry above = parent == null ? null : entries.get(parent);
        return above == null ? relay.role() : above.session.caller().role();
    }

    private static void end(Entry entry) {
        List<McpSession> connections = List.copyOf(entry.connections.values());
        if (!connections.isEmpty()) {
            // What a caller owns ends with its last connection, which must name its present workspace.
            McpSession present = entry.connections.getOrDefault(entry.session.caller(), connections.getLast());
            Thread.startVirtualThread(() -> {
                connections.stream()
                        .filter(tools -> !tools.equals(present))
                        .forEach(tools -> tools.connection().close());
                present.connection().close();
            });
        }
    }
}
