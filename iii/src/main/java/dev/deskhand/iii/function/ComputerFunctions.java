package dev.deskhand.iii.function;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.RecordSchema;
import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.iii.bus.BusCatalogue;
import dev.deskhand.iii.bus.BusClient;
import dev.deskhand.iii.bus.TraceContext;
import dev.deskhand.iii.judge.BusJudges;
import dev.deskhand.iii.session.BusSessions;
import dev.deskhand.iii.settings.BusSettings;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Registers all the functions that callers and the console page use, and puts their failures into the bus's codes. */
public record ComputerFunctions(BusClient bus) {

    public void offerAll(ToolConnection connection, BusSessions sessions, Supplier<BusSettings> settings) {

        var tools = new BusTools(connection);
        new SessionFunctions(sessions, tools).offerAt(this);
        new ScreenFunctions(sessions, tools).offerAt(this);
        new FindFunction(sessions, tools).offerAt(this);
        new FilesFunction(sessions, tools).offerAt(this);
        new ActFunction(sessions, tools).offerAt(this);
        new RunFunction(sessions, tools, new BusJudges(bus), settings).offerAt(this);
    }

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
