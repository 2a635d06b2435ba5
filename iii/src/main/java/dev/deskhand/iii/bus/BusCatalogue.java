package dev.deskhand.iii.bus;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.ClassResources;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What the worker tells the engine of each function and trigger type, from {@code catalogue.json}. */
public final class BusCatalogue {
    private static final JsonNode ENTRIES = Json.parse(ClassResources.text(BusCatalogue.class, "catalogue.json"));

    private BusCatalogue() {}

    /** The fields of a registration. An internal function is left out of agents' lists. */
    public static ObjectNode describe(String id) {
        JsonNode entry = ENTRIES.required(id);
        ObjectNode fields = Json.object().put("id", id).set("description", entry.required("description"));
        entry.optional("internal")
                .ifPresent(internal -> fields.putObject("metadata").set("internal", internal));
        entry.optional("reply").ifPresent(reply -> fields.set("response_format", inDraft7(schemaOf(reply))));
        entry.optional("event").ifPresent(event -> fields.set("call_request_format", schemaOf(event)));
        return fields;
    }

    public static ObjectNode inDraft7(ObjectNode schema) {
        return Json.object()
                .put("$schema", "http://json-schema.org/draft-07/schema#")
                .setAll(schema);
    }

    /** A format is a type's name, a list of one format, or an object of formats whose optional names end in a question mark. */
    private static ObjectNode schemaOf(JsonNode format) {
        if (format.isString()) {
            return Json.object().set("type", format);
        } else if (format.isArray()) {
            return Json.object().put("type", "array").set("items", schemaOf(format.path(0)));
        }
        ObjectNode schema = Json.object().put("type", "object");
        ObjectNode properties = schema.putObject("properties");
        ArrayNode required = schema.putArray("required");
        for (var field : format.properties()) {
            properties.set(field.getKey().replace("?", ""), schemaOf(field.getValue()));
            if (!field.getKey().endsWith("?")) {
                required.add(field.getKey());
            }
        }
        return schema;
    }
}
