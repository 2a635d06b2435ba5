package dev.deskhand.codex.history;

import dev.deskhand.codex.appserver.CodexThread;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.storage.WorkspacePath;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** {@code session_list}. It reads no transcript. */
record SessionListTool(
        @Arg(orElse = "20", min = 1, max = 100) int limit,

        @Arg(value = "Sessions to skip", orElse = "0", min = 0)
        int offset,

        @Arg(value = "Created on or after, ISO 8601", min = 0) @Nullable
        String fromDate,

        @Arg(value = "Created on or before", min = 0) @Nullable
        String toDate,

        @Arg(value = "Another folder than the workspace", min = 0) @Nullable
        String projectPath) {

    Path folder(Path workspace) {
        return projectPath == null ? workspace : workspace.resolve(WorkspacePath.parse(projectPath));
    }

    Result run(ThreadHistory history) {
        Predicate<Instant> wanted = UtcDates.between(fromDate, toDate);
        int pageSize = fromDate == null && toDate == null ? (int) Math.min(100, 1L + offset + limit) : 100;
        List<CodexThread> found = history.sessions(pageSize)
                .filter(session -> wanted.test(session.createdAt()))
                .skip(offset)
                .limit(limit + 1L)
                .toList();
        List<CodexThread> shown = found.subList(0, Math.min(limit, found.size()));
        var table = new StringBuilder(
                Texts.UNTRUSTED + "\n| Session ID | Title | Date Range | Duration |\n|---|---|---|---|");
        for (CodexThread session : shown) {
            String range = UtcDates.show(session.createdAt()) + " to " + UtcDates.show(session.updatedAt());
            table.append("\n| %s | %s | %s | %s |"
                    .formatted(session.id(), session.title().replace("|", "\\|"), range, UtcDates.span(session)));
        }
        boolean more = found.size() > limit;
        return Result.of(shown.isEmpty() ? "No sessions found." : table.toString())
                .with("sessions", shown.stream().map(CodexThread::id).toList())
                .with("more", more)
                .omitting(more ? List.of(ThreadHistory.more("sessions", offset + limit)) : List.of());
    }
}
