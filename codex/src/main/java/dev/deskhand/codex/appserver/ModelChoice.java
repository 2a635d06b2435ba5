package dev.deskhand.codex.appserver;

import dev.deskhand.agent.role.Role;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** The model of a new thread. An empty part is left to Codex's configuration. */
public record ModelChoice(String provider, String model, String effort) {

    /** This choice with what a role sets laid over it. */
    public ModelChoice under(Optional<Role.Model> named, Optional<String> variant) {
        return new ModelChoice(
                named.map(Role.Model::provider).filter(name -> !name.isEmpty()).orElse(provider),
                named.map(Role.Model::name).orElse(model),
                variant.orElse(effort));
    }

    /** Adds it to the parameters of {@code thread/start}. */
    ObjectNode applyTo(ObjectNode params) {
        if (!provider.isEmpty()) {
            params.put("modelProvider", provider);
        }
        if (!model.isEmpty()) {
            params.put("model", model);
        }
        if (!effort.isEmpty()) {
            params.withObjectProperty("config").put("model_reasoning_effort", effort);
        }
        return params;
    }
}
