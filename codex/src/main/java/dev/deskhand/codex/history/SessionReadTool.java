package dev.deskhand.codex.history;

import dev.deskhand.codex.appserver.CodexThread;
import dev.deskhand.codex.appserver.LiveThreads;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code session_read}. A message keeps its number under every filter, so an offset means the same each time. */
record SessionReadTool(
        @Arg(max = 200) String sessionId,
        @Arg(orElse = "false") boolean includeTodos,
        @Arg(orElse = "false") boolean includeThinking,
        @Arg(orElse = "false") boolean includeToolResults,
        @Arg(value = "Most messages", min = 1) @Nullable Integer limit,

        @Arg(value = "Messages to skip", orElse = "0", min = 0)
        int offset,

        @Arg @Nullable Speaker roleFilter,

        @Arg(value = "Only calls of tools with this in their name", min = 0) @Nullable
        String toolFilter,

        @Arg(value = "Where each text is cut", orElse = "500", min = 1, max = 100_000)
        int maxPartChars) {

    enum Speaker {
        USER,
        ASSISTANT
    }

    Result run(ThreadHistory history, LiveThreads liveThreads) {
        CodexThread session = history.require(sessionId);
        var text = new StringBuilder(Texts.UNTRUSTED + "\n# " + session.title() + "\nSession ID: " + session.id()
                + "\nCreated: " + UtcDates.show(session.createdAt()) + ", updated: "
                + UtcDates.show(session.updatedAt())
                + ", duration: " + UtcDates.span(session));
        if (includeTodos) {
            text.append("\nTodos: ").append(todos(liveThreads.find(session.id())));
        }
        var ids = new ArrayList<String>();
        Iterator<SessionMessage> messages =
                history.messages(session).skip(offset).iterator();
        for (int number = offset + 1; messages.hasNext(); number++) {
            SessionMessage message = messages.next();
            if (!admits(message)) {
                continue;
            }
            String entry = entry(number, message);
            boolean full = !ids.isEmpty() && text.length() + entry.length() > TextExcerpt.DEFAULT_CHARS;
            if (full || (limit != null && ids.size() == limit)) {
                return Result.of(text.toString())
                        .omitting(ThreadHistory.more("messages", number - 1))
                        .with("messages", ids)
                        .with("next_offset", number - 1);
            }
            text.append(entry);
            ids.add(message.id());
        }
        return Result.of(text + (ids.isEmpty() ? "\n\nNo messages match." : "")).with("messages", ids);
    }

    private boolean admits(SessionMessage message) {
        return (includeThinking || message.kind() != SessionMessage.Kind.THINKING)
                && (roleFilter == null || roleFilter.name().equalsIgnoreCase(message.role()))
                && (toolFilter == null || message.tool().contains(toolFilter));
    }

    private String entry(int number, SessionMessage message) {
        Long started = message.entry().startedAtMs();
        String head = "\n\n[Message " + number + "] " + message.role()
                + (started == null ? "" : " (" + UtcDates.show(Instant.ofEpochMilli(started)) + ")") + " id="
                + message.id()
                + "\n";
        String body = Texts.cut(message.text(), maxPartChars);
        if (message.kind() != SessionMessage.Kind.TOOL) {
            return head + (message.kind() == SessionMessage.Kind.THINKING ? "[thinking] " : "") + body;
        }
        String status = message.status().equals(SessionMessage.COMPLETED) ? "" : " (" + message.status() + ")";
        String output = includeToolResults ? message.output().strip() : "";
        return head + "[tool: " + message.tool() + "]" + status + " " + body
                + (output.isEmpty() ? "" : "\n[result] " + Texts.cut(output, maxPartChars));
    }

    private static String todos(Optional<LiveThreads.Live> live) {
        return live.map(known -> known.todos().isEmpty()
                        ? "none"
                        : known.todos().stream()
                                .map(todo -> "\n- [" + todo.status() + "] " + Texts.oneLine(todo.step()))
                                .collect(Collectors.joining()))
                .orElse(SessionInfoTool.NOT_OWNED);
    }
}
