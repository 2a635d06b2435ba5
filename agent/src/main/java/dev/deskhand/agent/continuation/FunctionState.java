package dev.deskhand.agent.continuation;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/** How far one function has come in one session. */
final class FunctionState {
    enum Phase {
        ACTIVE,
        GATED,
        COMPLETE
    }

    final Map<String, String> arguments;
    final int activatedAtTurn;
    final Set<String> evidence = new LinkedHashSet<>();
    final Set<String> tools = new LinkedHashSet<>();
    final Set<String> signals = new LinkedHashSet<>();
    Phase phase = Phase.ACTIVE;
    /** Runs out when a closed gate no longer holds continuation back. */
    Deadline pause = Deadline.after(Duration.ZERO);

    int continuations;
    int cooldownUntilTurn;

    FunctionState(Map<String, String> arguments, int turn) {
        this.arguments = arguments;
        activatedAtTurn = turn;
    }

    /** As modules see it. */
    ObjectNode toJson(int turn) {
        ObjectNode json = Json.object()
                .put("phase", phase.name().toLowerCase(Locale.ROOT))
                .put("currentTurn", turn)
                .put("activatedAtTurn", activatedAtTurn)
                .put("continuationCount", continuations)
                .put("cooldownUntilTurn", cooldownUntilTurn)
                .set("toolsObserved", Json.tree(tools))
                .set("kv", Json.tree(arguments));
        ObjectNode observed = json.putObject("evidenceObserved");
        evidence.forEach(tag -> observed.put(tag, true));
        return json;
    }
}
