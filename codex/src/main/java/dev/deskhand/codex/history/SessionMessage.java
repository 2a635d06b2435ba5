package dev.deskhand.codex.history;

import dev.deskhand.codex.appserver.AttemptCredentials;
import dev.deskhand.codex.appserver.PatchedFile;
import dev.deskhand.codex.appserver.ThreadItem;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An item of a thread as the tools show it, without credentials.
 *
 * @param text what was said, or a tool's input
 * @param tool empty, like its status and output, unless it is a tool call
 */
record SessionMessage(ThreadItem.Entry entry, Kind kind, String text, String tool, String status, String output) {
    static final String COMPLETED = "completed";

    enum Kind {
        USER,
        ANSWER,
        THINKING,
        TOOL
    }

    SessionMessage {
        text = AttemptCredentials.hidden(text);
        output = AttemptCredentials.hidden(output);
    }

    static Optional<SessionMessage> of(ThreadItem.Entry entry) {
        return Optional.ofNullable(
                switch (entry.item()) {
                    case ThreadItem.UserMessage user -> said(entry, Kind.USER, textOf(user.content()));
                    case ThreadItem.AgentMessage answer -> said(entry, Kind.ANSWER, answer.text());
                    case ThreadItem.Plan plan -> said(entry, Kind.ANSWER, plan.text());
                    case ThreadItem.Reasoning(var _, var summary, var content) ->
                        said(
                                entry,
                                Kind.THINKING,
                                (String.join("\n", summary) + "\n" + String.join("\n", content)).strip());
                    case ThreadItem.Command(var _, var status, var command, var output) ->
                        new SessionMessage(entry, Kind.TOOL, command, "shell", status, output);
                    case ThreadItem.Patch(var _, var status, var changes) -> {
                        String paths = changes.stream().map(PatchedFile::path).collect(Collectors.joining(", "));
                        String diffs = changes.stream().map(PatchedFile::diff).collect(Collectors.joining("\n"));
                        yield new SessionMessage(entry, Kind.TOOL, paths, "apply_patch", status, diffs);
                    }
                    case ThreadItem.McpCall(var _, var status, var tool, var arguments, var result, var error) ->
                        new SessionMessage(
                                entry, Kind.TOOL, arguments.toString(), tool, status, outputOf(result, error));
                    case ThreadItem.DynamicCall(var _, var status, var tool, var arguments, var content) ->
                        new SessionMessage(entry, Kind.TOOL, arguments.toString(), tool, status, textOf(content));
                    case ThreadItem.WebSearch search ->
                        new SessionMessage(entry, Kind.TOOL, search.query(), "web_search", COMPLETED, "");
                    case ThreadItem.SubAgentCall call ->
                        new SessionMessage(entry, Kind.TOOL, call.prompt(), call.tool(), call.status(), "");
                    case ThreadItem.Other _ -> null;
                });
    }

    String id() {
        return entry.item().id();
    }

    String turnId() {
        return entry.turnId();
    }

    String role() {
        return kind == Kind.USER ? "user" : "assistant";
    }

    List<PatchedFile> applied() {
        return entry.item() instanceof ThreadItem.Patch patch && status.equals(COMPLETED) ? patch.changes() : List.of();
    }

    private static SessionMessage said(ThreadItem.Entry entry, Kind kind, String text) {
        return new SessionMessage(entry, kind, text, "", "", "");
    }

    private static String outputOf(ThreadItem.@Nullable Content result, ThreadItem.@Nullable Problem error) {
        return Stream.concat(
                        Stream.ofNullable(result).map(given -> textOf(given.content())),
                        Stream.ofNullable(error).map(ThreadItem.Problem::message))
                .collect(Collectors.joining("\n"));
    }

    private static String textOf(List<ThreadItem.Part> parts) {
        return parts.stream()
                .map(part -> part.text().orElse("[" + part.type() + "]"))
                .collect(Collectors.joining("\n"));
    }
}
