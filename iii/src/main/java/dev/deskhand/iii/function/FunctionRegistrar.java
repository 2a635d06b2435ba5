package dev.deskhand.iii.function;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.RecordSchema;
import dev.deskhand.iii.bus.BusCatalogue;
import dev.deskhand.iii.bus.BusClient;
import dev.deskhand.iii.bus.TraceContext;
import java.util.function.BiFunction;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Registers functions whose requests are records, and puts their failures into the bus's codes. */
record FunctionRegistrar(BusClient bus) {
    /** For a function that neither reads elements nor passes its trace on. */
    <A extends Record> void offer(String id, Class<A> type, Function<A, Object> handler) {
        offer(id, type, BusErrorMapping.PLAIN, (request, _) -> handler.apply(request));
    }

    <A extends Record> void offer(
            String id, Class<A> type, BusErrorMapping errors, BiFunction<A, TraceContext, Object> handler) {
        ObjectNode format = BusCatalogue.inDraft7(RecordSchema.of(type).schema());
        bus.registrations().function(BusCatalogue.describe(id).set("request_format", format), (data, trace) -> {
            A request = BusRequestReader.read(type, data);
            Object reply = errors.around(() -> handler.apply(request, trace));
            return reply instanceof JsonNode tree ? tree : Json.tree(reply);
        });
    }
}
