package dev.deskhand.codex.plan;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.deskhand.core.json.Json;
import java.util.Locale;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Writes the records of the graph tools' replies and of declarations: in snake case, without absent members. */
public final class GraphJson {
    private static final JsonMapper MAPPER = Json.MAPPER
            .rebuild()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .changeDefaultPropertyInclusion(usual -> usual.withValueInclusion(JsonInclude.Include.NON_NULL))
            .build();

    /** An enum whose constants are shown as lower-case words. */
    public interface Keyword {
        String name();

        @JsonValue
        default String word() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    private GraphJson() {}

    public static ObjectNode object(Record value) {
        return MAPPER.valueToTree(value);
    }
}
