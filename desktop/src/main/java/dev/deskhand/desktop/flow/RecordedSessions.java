package dev.deskhand.desktop.flow;

import static java.util.Objects.requireNonNullElse;

import dev.deskhand.core.flow.FlowStep;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.tool.Call;
import dev.deskhand.desktop.control.DesktopTraits;
import dev.deskhand.desktop.session.ComputerSettings;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.desktop.session.DesktopSessions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** Which desktops a recorded flow starts, and on which of them each of its steps runs. */
final class RecordedSessions {
    static final String SESSION = "session_id";
    private static final String BEGAN_EARLIER =
            "this desktop began before the recording, so check its settings and launch the programs that were open";

    private final DesktopSessions sessions;

    /** The sessions that the flow starts, in that order. */
    private final List<String> started = new ArrayList<>();

    RecordedSessions(DesktopSessions sessions) {
        this.sessions = sessions;
    }

    /** A start that took its desktop from the settings or from --sandbox names it outright, since a replay may have neither. */
    List<FlowStep> startOrStop(Call call, ObjectNode rest, String id) {
        if (call.tool().traits().equals(Optional.of(DesktopTraits.START))) {
            started.add(id);
            if ((rest.path("image").asString("") + rest.path("endpoint").asString("")).isBlank()) {
                sessions.of(call.caller()).stream()
                        .filter(session -> session.id().equals(id))
                        .forEach(session -> rest.setAll(optionsFor(session)));
            }
        }
        return started.contains(id) ? List.of(FlowStep.of(call.tool().name(), rest.put(SESSION, id))) : List.of();
    }

    /** Has the steps run on the like of this session. What was done in a sandbox must never be replayed on the real desktop. */
    List<FlowStep> on(DesktopSession session, List<FlowStep> steps) {
        var all = new ArrayList<FlowStep>();
        if (!steps.isEmpty() && !session.isNative() && !started.contains(session.id())) {
            started.add(session.id());

            all.add(FlowStep.of("computer_start", optionsFor(session).put(SESSION, session.id()))
                    .remarking(BEGAN_EARLIER));
        }
        if (!started.isEmpty() && !started.getLast().equals(session.id())) {
            steps.forEach(step -> step.arguments()
                    .put(SESSION, started.contains(session.id()) ? session.id() : DesktopSession.NATIVE));
        }
        all.addAll(steps);
        return all;
    }

    private static ObjectNode optionsFor(DesktopSession session) {
        if (!session.isSandbox()) {
            return Json.object().put("endpoint", session.desktop().describe().endpoint());
        }
        String image = requireNonNullElse(session.settings().sandboxImage(), ComputerSettings.BUILT_IN_IMAGE);
        return Json.object()
                .put("image", image)
                .put("width", session.screen().width())
                .put("height", session.screen().height());
    }
}
