package dev.deskhand.server.hosts;

import dev.deskhand.agent.host.HostEvent;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One line from a host's adapter; {@link AdapterProtocol} has its JSON. */
sealed interface AdapterMessage {
    /**
     * The session that a request is about. Every request says all of it, so a new runtime needs no history.
     *
     * @param id empty for a call that belongs to no session
     * @param agent what the host runs the session as, which may be a role's id
     */
    record Session(
            String id,
            String directory,
            @Nullable String parent,
            @Nullable String title,
            String agent) {}

    record Ping() implements AdapterMessage {}

    /** Asks for the tools and roles. */
    record Open() implements AdapterMessage {}

    /** {@code tools} are the host's own, to be checked against the role's policy. */
    record Event(Session session, HostEvent event, List<String> tools) implements AdapterMessage {}

    /** The line itself is MCP's request. */
    record ToolCall(Session session) implements AdapterMessage {}

    /** The line itself is MCP's notification. */
    record Cancel(String session) implements AdapterMessage {}

    /** Answers a request of ours. */
    record Reply(long id, JsonNode result, @Nullable String error) implements AdapterMessage {}
}
