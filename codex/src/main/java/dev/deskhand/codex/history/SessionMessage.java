package dev.deskhand.codex.history;

import dev.deskhand.codex.appserver.AttemptCredentials;
import dev.deskhand.codex.appserver.PatchedFile;
import dev.deskhand.codex.appserver.ThreadItem;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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
        BiFunction<Kind, String, SessionMessage> said =
                (kind, text) -> new SessionMessage(entry, kind, text, "", "", "");
        return Optional.ofNullable(
                switch (entry.item()) {
                    case ThreadItem.UserMessage user -> said.apply(Kind.USER, textOf(user.content()));
                    case ThreadItem.AgentMessage answer -> said.apply(Kind.ANSWER, answer.text());
                    case ThreadItem.Plan plan -> said.apply(Kind.ANSWER, plan.text());
                    case ThreadItem.Reasoning thought ->
                        said.apply(
                                Kind.THINKING,
                                (String.join("\n", thought.summary()) + "\n" + String.join("\n", thought.content()))
                                        .strip());
                    case ThreadItem.Command run ->
                        new SessionMessage(
                                entry, Kind.TOOL, run.command(), "shell", run.status(), run.aggregatedOutput());
                    case ThreadItem.Patch patch -> {
                        String paths =
                                patch.changes().stream().map(PatchedFile::path).collect(Collectors.joining(", "));
                        String diffs =
                                patch.changes().stream().map(PatchedFile::diff).collect(Collectors.joining("\n"));
                        yield new SessionMessage(entry, Kind.TOOL, paths, "apply_patch", patch.status(), diffs);
                    }
                    case ThreadItem.McpCall call ->
                        new SessionMessage(
                                entry,
                                Kind.TOOL,
                                call.arguments().toString(),
                                call.tool(),
                                call.status(),
                                outputOf(call));
                    case ThreadItem.DynamicCall call ->
                        new SessionMessage(
                                entry,
                                Kind.TOOL,
                                call.arguments().toString(),
                                call.tool(),
                                call.status(),
                                textOf(call.contentItems()));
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

    private static String outputOf(ThreadItem.McpCall call) {
        return Stream.concat(
                        Stream.ofNullable(call.result()).map(result -> textOf(result.content())),
                        Stream.ofNullable(call.error()).map(ThreadItem.Problem::message))
                .collect(Collectors.joining("\n"));
    }

    private static String textOf(List<ThreadItem.Part> parts) {
        return parts.stream()
                .map(part -> part.text().orElse("[" + part.type() + "]"))
                .collect(Collectors.joining("\n"));
    }
}
