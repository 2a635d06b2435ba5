package dev.deskhand.codex.appserver;

import dev.deskhand.core.text.Texts;
import java.time.Instant;
import java.util.List;

/**
 * A thread as Codex describes it. A text that Codex leaves out is empty.
 *
 * @param turns only where they were asked for
 */
public record CodexThread(
        String id,
        String name,
        String preview,
        String cwd,
        Instant createdAt,
        Instant updatedAt,
        String parentThreadId,
        String forkedFromId,
        String projectId,
        String cliVersion,
        String agentRole,
        String historyMode,
        String modelProvider,
        String model,
        String reasoningEffort,
        List<Environment> environments,
        List<CodexTurn> turns) {
    /** Where a thread's commands run and its files are. */
    public record Environment(String environmentId, String cwd) {}

    /** One line. */
    public String title() {
        String title = name.isBlank() ? preview : name;
        return title.isBlank()
                ? "(untitled)"
                : Texts.cut(Texts.oneLine(AttemptCredentials.hidden(title)).strip(), 80);
    }
}
