package dev.deskhand.codex.history;

import dev.deskhand.codex.identity.AttemptCredentials;
import java.time.Instant;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * One item of a thread.
 *
 * @param text what was said, or a tool's input
 * @param tool empty unless it is a tool call
 * @param item as Codex recorded it
 */
record SessionMessage(Kind kind, String turnId, String text, String tool, JsonNode item) {
    enum Kind {
        USER,
        ANSWER,
        THINKING,
        TOOL
    }

    /** Empty for an item that is no message, such as a compaction. */
    static Optional<SessionMessage> of(String turnId, JsonNode item) {
        BiFunction<Kind, String, SessionMessage> said =
                (kind, text) -> new SessionMessage(kind, turnId, AttemptCredentials.hidden(text), "", item);
        BiFunction<String, String, SessionMessage> called =
                (tool, input) -> new SessionMessage(Kind.TOOL, turnId, AttemptCredentials.hidden(input), tool, item);
        return Optional.ofNullable(
                switch (item.path("type").stringValue("")) {
                    case "userMessage" -> said.apply(Kind.USER, parts(item.path("content")));
                    case "agentMessage", "plan" ->
                        said.apply(Kind.ANSWER, item.path("text").stringValue(""));
                    case "reasoning" ->
                        said.apply(
                                Kind.THINKING,
                                (parts(item.path("summary")) + "\n" + parts(item.path("content"))).strip());
                    case "commandExecution" ->
                        called.apply("shell", item.path("command").stringValue(""));
                    case "fileChange" -> called.apply("apply_patch", changed(item, "path", ", "));
                    case "mcpToolCall", "dynamicToolCall" ->
                        called.apply(
                                item.path("tool").stringValue("unknown"),
                                item.path("arguments").toString());
                    case "webSearch" ->
                        called.apply("web_search", item.path("query").stringValue(""));
                    case "collabAgentToolCall" ->
                        called.apply(
                                item.path("tool").stringValue("agent"),
                                item.path("prompt").stringValue(""));
                    default -> null;
                });
    }

    String id() {
        return item.path("id").stringValue("");
    }

    String role() {
        return kind == Kind.USER ? "user" : "assistant";
    }

    /** Threads of older Codex versions record none. */
    Optional<Instant> time() {
        JsonNode started = item.path("startedAtMs");
        return started.isIntegralNumber() ? Optional.of(Instant.ofEpochMilli(started.longValue())) : Optional.empty();
    }

    /** {@code completed}, {@code failed}, {@code declined} or {@code inProgress}. */
    String status() {
        return item.path("status").stringValue("completed");
    }

    /** What a tool answered. */
    String output() {
        return AttemptCredentials.hidden(Stream.of(
                        item.path("aggregatedOutput").stringValue(""),
                        changed(item, "diff", "\n"),
                        parts(item.at("/result/content")),
                        parts(item.path("contentItems")),
                        item.at("/error/message").stringValue(""))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("\n")));
    }

    private static String changed(JsonNode item, String field, String separator) {
        return item.path("changes")
                .valueStream()
                .map(change -> change.path(field).stringValue(""))
                .collect(Collectors.joining(separator));
    }

    /** A part with no text, such as a picture, shows as its type. */
    private static String parts(JsonNode content) {
        return content.valueStream()
                .map(part -> part.stringValueOpt()
                        .or(() -> part.path("text").stringValueOpt())
                        .orElseGet(() -> "[" + part.path("type").stringValue("data") + "]"))
                .collect(Collectors.joining("\n"));
    }
}
