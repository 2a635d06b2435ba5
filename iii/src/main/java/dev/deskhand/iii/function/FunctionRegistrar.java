package dev.deskhand.iii.function;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.RecordSchema;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.CallClient;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.iii.bus.BusClient;
import dev.deskhand.iii.bus.BusError;
import dev.deskhand.iii.bus.TraceContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Registers functions, and takes each call through the toolbox. */
record FunctionRegistrar(BusClient bus, ToolConnection connection, JsonNode replyFormats) {
    /** Each function keeps its own, shorter time. */
    private static final Duration ALLOWANCE = Duration.ofHours(1);

    private static final String DRAFT = "http://json-schema.org/draft-07/schema#";

    /** Whether agents' function lists show it. */
    enum Audience {
        AGENTS,
        PLUMBING
    }

    /** The tool that a request amounts to, and how its failures are coded. */
    record Route(String tool, BusErrorMapping errors) {}

    interface Work<A> {
        Object run(A request, Call call, TraceContext trace);
    }

    static FunctionRegistrar of(BusClient bus, ToolConnection connection) {
        try (InputStream formats = requireNonNull(FunctionRegistrar.class.getResourceAsStream("replies.json"))) {
            return new FunctionRegistrar(bus, connection, Json.MAPPER.readTree(formats));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    <A extends Record> void offer(
            String id, Audience audience, String description, Class<A> type, Function<A, Route> routes, Work<A> work) {
        bus.registrations().function(describe(id, audience, description, type), (data, trace) -> {
            ObjectNode request = BusRequestReader.checked(type, data);
            return pass(
                    id,
                    routes.apply(RecordSchema.of(type).read(request)),
                    type,
                    request,
                    (asked, call) -> work.run(asked, call, trace));
        });
    }

    /** Offers a tool that the original worker has no shape for. The reply is its metadata, with its text as {@code detail}. */
    <A extends Record> void offerTool(String id, String description, Class<A> type, String tool, Consumer<A> check) {
        bus.registrations().function(describe(id, Audience.AGENTS, description, type), (data, _) -> {
            ObjectNode request = BusRequestReader.checked(type, data);
            try {
                check.accept(RecordSchema.of(type).read(request));
            } catch (Failure failure) {
                throw BusErrorMapping.PLAIN.of(failure);
            }
            Result result = connection.call(tool, request);
            if (!result.ok()) {
                throw refusalIn(result);
            }
            return Json.tree(
                    result.with("ok", true).with("detail", result.text()).metadata());
        });
    }

    /** For plumbing that can only follow or undo what a checked call began. */
    <A extends Record> void offerUnchecked(String id, String description, Class<A> type, Function<A, Object> work) {
        bus.registrations().function(describe(id, Audience.PLUMBING, description, type), (data, _) -> {
            try {
                return Json.tree(work.apply(RecordSchema.of(type).read(BusRequestReader.checked(type, data))));
            } catch (Failure failure) {
                throw BusErrorMapping.PLAIN.of(failure);
            }
        });
    }

    private <A extends Record> JsonNode pass(
            String id, Route route, Class<A> type, ObjectNode request, BiFunction<A, Call, Object> work) {
        var outcome = new CompletableFuture<Object>();
        Tool.Handler<A> handler = (asked, call) -> {
            // Callers on the bus are strangers to each other, so none waits behind another's call.
            call.passTurn();
            try {
                outcome.complete(work.apply(asked, call));
                return Result.of(id + " was answered.");
            } catch (Failure failure) {
                outcome.complete(failure);
                throw failure;
            }
        };
        Result result;
        try {
            Tool<?> tool = connection.named(route.tool);
            var standIn = tool.answeredBy(type, handler).allowing(ALLOWANCE);
            result = connection
                    .submit(tool.name(), request, new Cancellation(), CallClient.hearing(new Passage.Errand(standIn)))
                    .join();
        } catch (Failure withheld) {
            throw BusErrorMapping.PLAIN.of(withheld);
        }
        Object reply = outcome.getNow(null);
        if (reply instanceof Failure failure) {
            throw route.errors.of(failure);
        } else if (reply == null || !result.ok()) {
            throw refusalIn(result);
        }
        return reply instanceof JsonNode tree ? tree : Json.tree(reply);
    }

    private static BusError refusalIn(Result result) {
        return BusErrorMapping.handler(result.text().replaceFirst("^Error: ", ""));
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
