package dev.deskhand.iii.function;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.RecordSchema;
import dev.deskhand.core.text.ClassResources;
import dev.deskhand.iii.bus.BusClient;
import dev.deskhand.iii.bus.TraceContext;
import java.util.function.BiFunction;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Registers functions with the schemas of their requests and replies. */
record FunctionRegistrar(BusClient bus, JsonNode replyFormats) {
    private static final String DRAFT = "http://json-schema.org/draft-07/schema#";

    /** Whether agents' function lists show it. */
    enum Audience {
        AGENTS,
        INTERNAL
    }

    FunctionRegistrar(BusClient bus) {
        this(bus, Json.parse(ClassResources.text(FunctionRegistrar.class, "replies.json")));
    }

    <A extends Record> void offer(
            String id,
            Audience audience,
            String description,
            Class<A> type,
            BusErrorMapping errors,
            BiFunction<A, TraceContext, Object> handler) {
        bus.registrations().function(describe(id, audience, description, type), (data, trace) -> {
            A request = BusRequestReader.read(type, data);
            Object reply = errors.around(() -> handler.apply(request, trace));
            return reply instanceof JsonNode tree ? tree : Json.tree(reply);
        });
    }

    private ObjectNode describe(String id, Audience audience, String description, Class<? extends Record> type) {
        ObjectNode fields = Json.object().put("id", id).put("description", description);
        fields.putObject("request_format")
                .put("$schema", DRAFT)
                .setAll(RecordSchema.of(type).schema());
        fields.putObject("response_format").put("$schema", DRAFT).setAll(schemaOf(replyFormats.required(id)));
        return audience == Audience.AGENTS
                ? fields
                : fields.set("metadata", Json.object().put("internal", true));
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
