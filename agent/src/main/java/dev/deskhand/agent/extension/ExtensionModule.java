package dev.deskhand.agent.extension;

import dev.deskhand.agent.host.Host;
import dev.deskhand.agent.script.UserModule;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Cancellation;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A JavaScript module as each kind of extension. Every method throws a {@link Failure} when the module does. */
record ExtensionModule(UserModule module) {
    /** A strategy may wait for its host, which may wait for a model. */
    private static final Duration STRATEGY_LIMIT = Duration.ofMinutes(2);

    boolean holds(String argument, Condition.Scene scene) {
        Map<String, Object> env = Map.of(
                "sessionID", scene.session(),
                "fnName", scene.function(),
                "state", scene.state(),
                "artifacts", scene.artifacts(),
                "requiredEvidence", scene.requiredEvidence(),
                "userMessagedThisTurn", scene.userMessagedThisTurn());
        return module.call(scene.caller(), "handler", argument, env).asBoolean(false);
    }

    List<Topology.Edge> expand(List<String> agents, Caller caller) {
        JsonNode edges = module.call(caller, "expand", agents);
        if (!edges.isArray()
                || !edges.valueStream()
                        .allMatch(edge ->
                                edge.path("from").isString() && edge.path("to").isString())) {
            throw new Failure(
                    Code.SCRIPT_ERROR, "expand of " + module.file() + " gave no list of {from, to}", "correct it");
        }
        return edges.valueStream()
                .map(edge -> new Topology.Edge(
                        edge.path("from").asString(),
                        edge.path("to").asString(),
                        edge.path("label").stringValue(null),
                        edge.path("exit").asBoolean(false)))
                .toList();
    }

    void send(JsonNode config, JsonNode message, Caller caller) {
        JsonNode params = Json.object().set("config", config).set("message", message);
        var _ = module.run(caller, "send", params, UserModule.USUAL_LIMIT, new Cancellation());
    }

    List<String> handle(JsonNode moment, JsonNode entry, Caller caller) {
        return Json.strings(module.call(caller, "handle", moment, entry));
    }

    Optional<Fault> match(Category declared, JsonNode error, Caller caller) {
        JsonNode found = module.call(caller, "match", error);
        if (!found.path("errorType").isString()) {
            return Optional.empty();
        }
        String type = found.path("errorType").asString();
        String message = found.path("message").asString("");
        return Category.named(found.path("category").asString(declared.key()))
                .map(category -> new Fault(category, type, message, error, System.currentTimeMillis()));
    }

    Strategy.Outcome execute(Strategy.Attempt attempt) {
        ObjectNode params = Json.object()
                .put("sessionID", attempt.session())
                .set("error", attempt.fault().toJson())
                .put("attempt", attempt.number())
                .set("stepConfig", attempt.config())
                .put("acts", !attempt.host().equals(Host.NONE));
        Duration limit = attempt.stalled() ? STRATEGY_LIMIT : UserModule.USUAL_LIMIT;
        JsonNode done = module.run(
                attempt.caller(),
                "strategy",
                params,
                limit,
                attempt.deadline().cancellation(),
                asked -> act(attempt, asked));
        done.path("injected").forEach(text -> attempt.inject().accept(text.asString()));
        JsonNode outcome = done.path("outcome");
        String reason = outcome.path("reason").asString("");
        return switch (outcome.path("status").asString("")) {
            case "success" ->
                new Strategy.Outcome.Success(outcome.path("message").asString(""));
            case "retry" ->
                new Strategy.Outcome.Retry(
                        Duration.ofMillis(outcome.path("delayMs").asLong(0)), reason);
            case "abort" -> new Strategy.Outcome.Abort(reason);
            case "next_strategy" -> new Strategy.Outcome.Next(reason);
            default -> new Strategy.Outcome.Next(module.file() + " gave no known status");
        };
    }

    private static void act(Strategy.Attempt attempt, JsonNode request) {
        String text = request.path("params").path("text").asString("");
        String model = request.path("params").path("model").stringValue(null);
        if (request.path("method").asString("").equals("compact")) {
            attempt.host().compact(attempt.session(), null, attempt.deadline());
        } else if (model != null) {
            attempt.host().retry(attempt.session(), text, model, attempt.deadline());
        } else {
            attempt.host().prompt(attempt.session(), text, attempt.deadline());
        }
    }
}
