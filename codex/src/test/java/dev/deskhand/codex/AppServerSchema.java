package dev.deskhand.codex;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.TestArguments;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** The schema that the installed Codex generates for its app-server. */
public final class AppServerSchema {
    private AppServerSchema() {}

    /** Checks all that went through the fixture's proxy, which must include those methods. */
    public static void assertFollowed(CodexToolsFixture fixture, String... methods) {
        Path folder = fixture.scratch.root().resolve("schema");
        fixture.scratch.run(
                fixture.environment,
                fixture.user.executable().toString(),
                "app-server",
                "generate-json-schema",
                "--experimental",
                "--out",
                folder.toString());
        JsonNode requests = read(folder, "ClientRequest");
        Schema request = compile(requests);
        Schema notification = compile(read(folder, "ClientNotification"));
        Schema toolAnswer = compile(read(folder, "DynamicToolCallResponse"));
        List<JsonNode> sent = fixture.proxy.sent();
        assertThat(sent)
                .extracting(message -> message.path("method").asString(""))
                .contains(methods);
        assertThat(request.validate(TestArguments.of("{id: 1, method: 'thread/read', params: {}}")))
                .isNotEmpty();
        for (JsonNode message : sent.stream().distinct().toList()) {
            if (!message.has("method")) {
                assertThat(toolAnswer.validate(message.path("result")))
                        .as("%s", message)
                        .isEmpty();
            } else if (!message.has("id")) {
                assertThat(notification.validate(message)).as("%s", message).isEmpty();
            } else {
                assertThat(request.validate(message)).as("%s", message).isEmpty();
                // Codex ignores a misspelt parameter, and so does its schema.
                assertThat(parametersOf(message.path("method"), requests))
                        .containsAll(message.path("params").propertyNames());
            }
        }
    }

    private static Collection<String> parametersOf(JsonNode method, JsonNode requests) {
        JsonNode variant = requests.path("oneOf")
                .valueStream()
                .filter(one -> one.at("/properties/method/enum/0").equals(method))
                .findFirst()
                .orElseThrow();
        return requests.at(variant.at("/properties/params/$ref").asString().substring(1) + "/properties")
                .propertyNames();
    }

    private static JsonNode read(Path folder, String name) {
        return Json.MAPPER.readTree(folder.resolve(name + ".json"));
    }

    private static Schema compile(JsonNode schema) {
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(schema);
    }
}
