package dev.deskhand.codex.appserver;

import dev.deskhand.core.text.Texts;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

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

    /** Read by hand, since preparing Jackson's binder would add half to the time of a process's first listing. */
    static CodexThread read(JsonNode thread) {
        return new CodexThread(
                text(thread.path("id")),
                text(thread.path("name")),
                text(thread.path("preview")),
                text(thread.path("cwd")),
                time(thread.path("createdAt")),
                time(thread.path("updatedAt")),
                text(thread.path("parentThreadId")),
                text(thread.path("forkedFromId")),
                text(thread.path("projectId")),
                text(thread.path("cliVersion")),
                text(thread.path("agentRole")),
                text(thread.path("historyMode")),
                text(thread.path("modelProvider")),
                text(thread.path("model")),
                text(thread.path("reasoningEffort")),
                items(thread.path("environments"))
                        .map(place -> new Environment(text(place.path("environmentId")), text(place.path("cwd"))))
                        .toList(),
                items(thread.path("turns"))
                        .map(turn -> AppServer.decode(turn, CodexTurn.class))
                        .toList());
    }

    private static String text(JsonNode value) {
        return value.isMissingNode() || value.isNull() ? "" : value.stringValue();
    }

    private static Instant time(JsonNode seconds) {
        return Instant.ofEpochSecond(seconds.isMissingNode() ? 0 : seconds.longValue());
    }

    private static Stream<JsonNode> items(JsonNode list) {
        return list.isMissingNode() || list.isNull()
                ? Stream.empty()
                : list.asArray().valueStream();
    }

    /** One line. */
    public String title() {
        String title = name.isBlank() ? preview : name;
        return title.isBlank()
                ? "(untitled)"
                : Texts.cut(Texts.oneLine(AttemptCredentials.hidden(title)).strip(), 80);
    }
}
