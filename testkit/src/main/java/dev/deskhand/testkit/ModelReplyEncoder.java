package dev.deskhand.testkit;

import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.ScriptedModel.Answer;
import dev.deskhand.testkit.ScriptedModel.Request;
import dev.deskhand.testkit.ScriptedModel.Step;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A model's reply in the protocol of its request: Responses, Chat Completions or Messages. */
record ModelReplyEncoder(int status, String type, String body) {
    static ModelReplyEncoder of(Request request, Answer answer) {
        if (answer instanceof Step.Fail(int status, String message)) {
            return json(status, "{error: {type: 'invalid_request_error', message: %s}}", message);
        } else if (request.path().endsWith("/responses")) {
            return events(responses(answer));
        } else if (request.path().endsWith("/messages")) {
            return json(200, "{content: [{type: 'text', text: %s}]}", textOf(answer));
        }
        return request.body().path("stream").asBoolean(false)
                ? events(completions(answer))
                : json(200, "{choices: [{message: {content: %s}}]}", textOf(answer));
    }

    private static ModelReplyEncoder json(int status, String form, String text) {
        return new ModelReplyEncoder(status, "application/json", Json.write(TestArguments.of(form, text)));
    }

    private static ModelReplyEncoder events(Stream<String> all) {
        return new ModelReplyEncoder(
                200,
                "text/event-stream",
                all.map(data -> "data: " + data + "\n\n").collect(Collectors.joining()));
    }

    private static Stream<String> responses(Answer step) {
        String id = "item" + UUID.randomUUID();
        ObjectNode item = Json.object();
        if (step instanceof Step.Use(String namespace, String tool, JsonNode arguments)) {
            item.put("type", "function_call")
                    .put("call_id", id)
                    .put("name", tool)
                    .put("arguments", Json.write(arguments));
            if (!namespace.isEmpty()) {
                item.put("namespace", namespace);
            }
        } else {
            item.put("type", "message").put("id", id).put("role", "assistant");
            item.putArray("content").addObject().put("type", "output_text").put("text", textOf(step));
        }
        return Stream.of(
                        TestArguments.of("{type: 'response.created', response: {id: %s}}", id),
                        TestArguments.of("{type: 'response.output_item.done', item: %s}", item),
                        TestArguments.of(
                                "{type: 'response.completed', response: {id: %s, usage: {input_tokens: 1, output_tokens: 1, total_tokens: 2}}}",
                                id))
                .limit(step instanceof Step.Stall ? 2 : 3)
                .map(Json::write);
    }

    private static Stream<String> completions(Answer step) {
        String id = "call" + UUID.randomUUID();
        JsonNode delta = step instanceof Step.Use use
                ? TestArguments.of(
                        "{role: 'assistant', tool_calls: [{index: 0, id: %s, type: 'function', function: {name: %s, arguments: %s}}]}",
                        id, use.tool(), Json.write(use.arguments()))
                : TestArguments.of("{role: 'assistant', content: %s}", textOf(step));
        return Stream.of(
                        Json.write(TestArguments.of("{id: %s, choices: [{index: 0, delta: %s}]}", id, delta)),
                        Json.write(TestArguments.of(
                                "{id: %s, choices: [{index: 0, delta: {}, finish_reason: %s}], usage: {prompt_tokens: 1, completion_tokens: 1, total_tokens: 2}}",
                                id, step instanceof Step.Use ? "tool_calls" : "stop")),
                        "[DONE]")
                .limit(step instanceof Step.Stall ? 1 : 3);
    }

    private static String textOf(Answer step) {
        return switch (step) {
            case Step.Say(String text) -> text;
            case Step.Stall(String text) -> text;
            case Step.Use _, Step.Fail _ -> "";
        };
    }
}
