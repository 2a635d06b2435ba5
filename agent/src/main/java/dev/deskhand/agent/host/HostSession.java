package dev.deskhand.agent.host;

import dev.deskhand.core.caller.Caller;
import org.jspecify.annotations.Nullable;

/**
 * One session of a host, as an event describes it.
 *
 * @param id the host's own name for it
 * @param parent the session that started it, if it is a child agent's
 * @param caller its workspace, environment and role
 */
public record HostSession(
        Host host,
        String id,
        @Nullable String parent,
        @Nullable String title,
        Caller caller) {}
