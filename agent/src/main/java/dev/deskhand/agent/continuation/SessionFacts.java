package dev.deskhand.agent.continuation;

import dev.deskhand.core.text.Texts;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What a session has shown that conditions ask about. */
final class SessionFacts {
    private static final int LONGEST_ARTIFACT = 100_000;

    private static final Pattern UNTICKED = Pattern.compile("(?m)^[ \\t]*+(?:[-*+]|\\d++[.)])[ \\t]++\\[ \\]");

    final Map<String, String> artifacts = new HashMap<>();

    int turn;
    boolean userWrote;

    /** The model has signalled that it waits for the user. */
    boolean awaitsUser;

    String lastAssistantText = "";
    private @Nullable Boolean todosOpen;

    /** Keeps the last fenced block with that name in the model's latest message. */
    void capture(String name) {
        StringBuilder block = null;
        for (String line : lastAssistantText.lines().toList()) {
            if (block == null) {
                block = line.strip().equals("```" + name) ? new StringBuilder() : null;
            } else if (line.strip().equals("```")) {
                keep(name, block.toString().stripTrailing());
                block = null;
            } else {
                block.append(line).append('\n');
            }
        }
    }

    /** Takes the arguments of a host's to-do tool; Codex calls the list a plan. */
    void syncTodos(JsonNode arguments) {
        JsonNode todos = arguments.has("todos") ? arguments.path("todos") : arguments.path("plan");
        if (todos.isArray()) {
            todosOpen = todos.valueStream()
                    .anyMatch(todo -> !Set.of("completed", "cancelled")
                            .contains(todo.path("status").asString("")));
        }
    }

    void keep(String name, String artifact) {
        artifacts.put(name, Texts.cut(artifact, LONGEST_ARTIFACT));
    }

    boolean todosComplete() {
        return todosOpen == null ? !hasOpenStep("plan") : !todosOpen;
    }

    boolean hasOpenStep(String artifact) {
        return UNTICKED.matcher(artifacts.getOrDefault(artifact, "")).find();
    }
}
