package dev.deskhand.agent.hook;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * What a hook's module did with one event.
 *
 * @param arguments the tool's, as it left them, if they are still an object
 * @param system the system prompt as it left it, if that is still a list
 * @param flags what {@code ctx.skip()} and {@code ctx.retry()} have set, for later hooks
 */
record HookOutcome(
        List<String> injected,
        List<HookInvocation.Raised> notices,
        Optional<JsonNode> arguments,
        Optional<List<String>> system,
        Map<String, Boolean> flags,
        Optional<String> denial,
        Optional<String> thrown) {}
