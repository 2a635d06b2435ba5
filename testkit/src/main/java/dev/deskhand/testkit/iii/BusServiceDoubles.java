package dev.deskhand.testkit.iii;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.TestArguments;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** Stand-ins for the {@code configuration} and {@code state} workers, served by a real client. */
public final class BusServiceDoubles {
    private final IiiSdkClient client;
    private final Map<String, JsonNode> configurations = new ConcurrentHashMap<>();
    private final Map<String, JsonNode> sessions = new ConcurrentHashMap<>();

    private volatile JsonNode registered = Json.object();

    public BusServiceDoubles(IiiSdkClient client) {
        this.client = client;
        client.serve("configuration::get", request -> {
            JsonNode value = configurations.get(request.required("id").asString());
            if (value == null) {
                throw new IiiSdkClient.Refusal("NOT_FOUND", "no such configuration");
            }
            return Json.object().set("id", request.path("id")).set("value", value);
        });
        client.serve("configuration::register", request -> {
            assertThat(request.propertyNames()).contains("id", "name", "description", "schema");
            registered = request;
            if (request.has("initial_value")) {
                configurations.put(request.path("id").asString(), request.path("initial_value"));
            }
            return Json.object();
        });
        client.provide("configuration", _ -> {});
        client.serve(
                "state::set",
                request -> Json.object().set("old_value", sessions.put(keyIn(request), request.required("value"))));
        client.serve(
                "state::delete",
                request -> requireNonNullElse(sessions.remove(keyIn(request)), JsonNodeFactory.instance.nullNode()));
        client.serve("state::list", _ -> Json.array().addAll(sessions.values()));
    }

    /** The values by their ids, which a test may also change without telling anyone. */
    public Map<String, JsonNode> configurations() {
        return configurations;
    }

    /** The last request to register a configuration. */
    public JsonNode registered() {
        return registered;
    }

    /** The scope {@code computer_sessions}. */
    public Map<String, JsonNode> sessions() {
        return sessions;
    }

    /** Stores the worker's settings, and returns once the function that it bound to changes has answered. */
    public void configure(String value, Object... values) {
        configurations.put("computer", TestArguments.of(value, values));
        JsonNode binding = BusEngineDouble.patiently()
                .until(
                        () -> client.call("double::bindings", "{}")
                                .valueStream()
                                .filter(one ->
                                        one.path("trigger_type").asString().equals("configuration"))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
        assertThat(binding.path("config"))
                .isEqualTo(TestArguments.of("{configuration_id: 'computer', event_types: ['configuration:updated']}"));
        assertThat(client.call(binding.path("function_id").asString(), "{type: 'configuration', id: 'computer'}"))
                .isEqualTo(TestArguments.of("{ok: true}"));
    }

    private static String keyIn(JsonNode request) {
        assertThat(request.path("scope").asString()).isEqualTo("computer_sessions");
        return request.required("key").asString();
    }
}
