package dev.deskhand.core.document;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads JSON in one pass, noting the line of each value. */
record JsonReader(JsonParser parser, Map<List<String>, DocumentNode.Origin> origins) {
    /** A repeated key could hide a denial behind a later "true". */
    private static final ObjectReader READER = Json.MAPPER
            .reader()
            .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    static DocumentNode read(Path file, byte[] bytes) throws DocumentException {
        try (JsonParser parser = READER.createParser(bytes)) {
            if (parser.nextToken() == null) {
                throw new DocumentException(file, 1, "it is empty", "write {}");
            }
            var reader = new JsonReader(parser, new HashMap<>());
            JsonNode json = reader.value(List.of());
            if (parser.nextToken() != null) {
                throw new DocumentException(file, reader.line(), "it goes on after its value", "keep one object");
            }
            return new DocumentNode(json, file, List.of(), reader.origins);
        } catch (JacksonException e) {
            int line = e.getLocation() == null ? 1 : Math.max(1, e.getLocation().getLineNr());
            String complaint = String.valueOf(e.getOriginalMessage());
            if (complaint.startsWith("Invalid UTF-8")) {
                throw Documents.notUtf8(file, line);
            }
            String cure = "put names and texts in double quotes, with commas only between entries";
            throw new DocumentException(file, line, "it is not valid JSON (" + withoutExcerpts(complaint) + ")", cure);
        }
    }

    /** Reads the value, or the key and value, at which the parser stands. */
    private JsonNode value(List<String> path) {
        origins.put(path, new DocumentNode.Origin(line(), MissingNode.getInstance(), null));
        JsonToken token = parser.hasToken(JsonToken.PROPERTY_NAME) ? parser.nextToken() : parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            ObjectNode map = Json.object();
            for (String key = parser.nextName(); key != null; key = parser.nextName()) {
                map.set(key, value(DocumentNode.below(path, key)));
            }
            return map;
        } else if (token == JsonToken.START_ARRAY) {
            ArrayNode list = Json.array();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                list.add(value(DocumentNode.below(path, Integer.toString(list.size()))));
            }
            return list;
        }
        return READER.readTree(parser);
    }

    private int line() {
        return parser.currentTokenLocation().getLineNr();
    }

    private static String withoutExcerpts(String complaint) {
        String gist = complaint.split("\\R|: enable `| \\((start marker|for |bound as|not recognized)", 2)[0];
        return Texts.cut(Texts.oneLine(gist.replaceFirst("token '.*?':", "token:")), 160);
    }
}
