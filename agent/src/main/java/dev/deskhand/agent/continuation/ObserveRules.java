package dev.deskhand.agent.continuation;

import dev.deskhand.agent.extension.Observer;
import dev.deskhand.agent.host.HostEvent;
import dev.deskhand.agent.recovery.FaultClassifier;
import dev.deskhand.agent.role.RoleFunction;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.json.Json;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Applies the {@code observe} entries of one function. */
record ObserveRules(RoleFunction function, FunctionState standing, SessionFacts notes, ActiveFunctions.Context scene) {
    static final String TOOL = "tool_after";
    static final String MESSAGE = "message";
    static final String ACTIVATION = "activate";

    private static final Set<String> TODO_TOOLS = Set.of("todowrite", "todo_write", "update_plan");

    /** An entry for an extension's event is offered every moment, and its handler picks. */
    void apply(String moment, HostEvent.@Nullable AfterTool call) {
        for (DocumentNode entry : function.front().at("observe").items()) {
            String on = entry.at("on").text().orElse("");
            if (!fits(entry.json(), call)) {
                continue;
            }
            if (on.equals(moment)) {
                take(entry, call);
            } else if (!Set.of(TOOL, MESSAGE, ACTIVATION).contains(on)) {
                scene.extensions().get().observer(on).ifPresent(observer -> offer(observer, entry, call));
            }
        }
    }

    /** A message of the model can hold an artifact although no tool follows it. */
    void captureArtifacts() {
        function.front().at("observe").items().stream()
                .flatMap(entry -> entry.at("capture_artifact").text().stream())
                .forEach(notes::capture);
    }

    private void take(DocumentNode entry, HostEvent.@Nullable AfterTool call) {
        standing.evidence.addAll(ConditionEvaluator.names(entry.at("set_evidence")));
        entry.at("inject").text().ifPresent(scene.inject());
        if (call != null && entry.at("sync_todos").flag(false, _ -> {})) {
            notes.syncTodos(call.arguments());
        }
    }

    private void offer(Observer observer, DocumentNode entry, HostEvent.@Nullable AfterTool call) {
        ObjectNode moment = Json.object()
                .put("sessionID", scene.session().id())
                .set("eventName", entry.at("on").json())
                .put("lastAssistantText", notes.lastAssistantText);
        if (call != null) {
            moment.put("toolName", call.tool())
                    .set("toolArgs", call.arguments())
                    .set("toolOutput", call.output());
        }
        try {
            observer.handle(moment, entry.json(), scene.session().caller()).forEach(scene.inject());
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(ObserveRules.class).warn("{} failed: {}", entry.place(), e.getMessage());
        }
    }

    private static boolean fits(JsonNode entry, HostEvent.@Nullable AfterTool call) {
        String tool = entry.path("tool").asString("");
        if (call == null) {
            return tool.isEmpty();
        }
        JsonNode output = entry.path("when_output");
        JsonNode arguments = entry.path("when_args");
        String text = output.isEmpty() ? "" : FaultClassifier.textOf(call.output());
        return (tool.isEmpty() || tool.equals(call.tool()) || TODO_TOOLS.containsAll(List.of(tool, call.tool())))
                && text.contains(output.path("contains").asString(""))
                && !(output.has("not_contains")
                        && text.contains(output.path("not_contains").asString("")))
                && agrees(arguments.path("match"), call.arguments())
                && !(arguments.has("not_match") && agrees(arguments.path("not_match"), call.arguments()));
    }

    /** A map wants each of its values among the arguments; a string wants to be somewhere in their JSON. */
    private static boolean agrees(JsonNode wanted, JsonNode arguments) {
        return wanted.isString()
                ? arguments.toString().contains(wanted.stringValue())
                : wanted.propertyStream().allMatch(one -> one.getValue().equals(arguments.path(one.getKey())));
    }
}
