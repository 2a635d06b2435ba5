package dev.deskhand.acceptance.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.RecordSchema;
import dev.deskhand.core.tool.ToolFamily;
import dev.deskhand.testkit.SourceTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The files are what release 0.1.0 declared, without the descriptions. */
class ReleasedToolsTest {
    static final Path RELEASED = SourceTree.root().resolve("acceptance/src/test/resources/release-0.1.0/interface");

    @Test
    void everyToolTakesTheArgumentsThatItTook() {
        ObjectNode now = Json.object();
        try (var product = new AssembledProduct()) {
            for (ToolFamily family : product.toolbox().families()) {
                family.tools()
                        .forEach(tool -> now.set(tool.name(), tool.schema().schema()));
            }
        }
        assertEachAccepted("tools.json", now);
    }

    @Test
    void everySettingTakesTheValuesThatItTook() {
        ObjectNode now = Json.object();
        try (var product = new AssembledProduct()) {
            for (ToolFamily family : product.toolbox().families()) {
                family.section()
                        .ifPresent(block -> now.set(
                                block.key(), RecordSchema.of(block.type()).schema()));
            }
        }
        assertEachAccepted("settings.json", now);
    }

    @Test
    void everyErrorCodeIsStillThere() throws IOException {
        List<String> released = Files.readAllLines(RELEASED.resolve("codes.txt"));
        assertThat(Arrays.stream(Code.values()).map(Code::wireName)).containsAll(released);
    }

    private static void assertEachAccepted(String file, JsonNode now) {
        JsonNode released = Json.MAPPER.readTree(RELEASED.resolve(file));
        assertThat(released).isNotEmpty();
        released.forEachEntry((name, schema) -> assertAccepts(name, schema, now.path(name)));
    }

    /** Fails unless the present schema takes every value that the released one took. */
    private static void assertAccepts(String where, JsonNode released, JsonNode now) {
        assertThat(now.isObject()).as("%s is declared", where).isTrue();
        assertThat(now.path("type")).as("the type of %s", where).isEqualTo(released.path("type"));
        assertThat(texts(now.path("required")))
                .as("what %s requires", where)
                .isSubsetOf(texts(released.path("required")));
        if (now.has("enum")) {
            assertThat(texts(released.path("enum")))
                    .as("the choices of %s", where)
                    .isNotEmpty()
                    .isSubsetOf(texts(now.path("enum")));
        }
        for (String bound : List.of("minimum", "minLength", "minItems")) {
            assertThat(now.path(bound).asDouble(-Double.MAX_VALUE))
                    .as("the %s of %s", bound, where)
                    .isLessThanOrEqualTo(released.path(bound).asDouble(-Double.MAX_VALUE));
        }
        for (String bound : List.of("maximum", "maxLength", "maxItems")) {
            assertThat(now.path(bound).asDouble(Double.MAX_VALUE))
                    .as("the %s of %s", bound, where)
                    .isGreaterThanOrEqualTo(released.path(bound).asDouble(Double.MAX_VALUE));
        }
        for (String inner : List.of("items", "additionalProperties")) {
            if (released.path(inner).isObject()) {
                assertAccepts(where + "[]", released.path(inner), now.path(inner));
            }
        }
        released.path("properties")
                .forEachEntry((name, schema) -> assertAccepts(
                        where + "." + name, schema, now.path("properties").path(name)));
    }

    private static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asString).toList();
    }
}
