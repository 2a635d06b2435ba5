package dev.deskhand.agent.continuation;

import dev.deskhand.agent.extension.Observer;
import dev.deskhand.agent.host.HostEvent;
import dev.deskhand.agent.policy.ToolKind;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One entry of a function's {@code observe}. */
record ObserveRule(Settings settings, DocumentNode entry) {
    static final String TOOL = "tool_after";
    static final String MESSAGE = "message";
    static final String ACTIVATION = "activate";

    record Settings(
            @Arg(min = 0) @Nullable String on,
            @Arg(min = 0) @Nullable String tool,
            @Arg @Nullable OutputFilter whenOutput,
            @Arg @Nullable ArgumentFilter whenArgs,
            @Arg(orElse = "[]") List<String> setEvidence,
            @Arg(verbatim = true) @Nullable String inject,
            @Arg(orElse = "false") boolean syncTodos,
            @Arg(min = 0) @Nullable String captureArtifact,
            @Arg(min = 0) @Nullable String capturePayloadAs) {}

    record OutputFilter(
            @Arg(verbatim = true) @Nullable String contains,
            @Arg(verbatim = true) @Nullable String notContains) {
        boolean passes(String text) {
            return (contains == null || text.contains(contains))
                    && (notContains == null || !text.contains(notContains));
        }
    }

    record ArgumentFilter(DocumentNode match, DocumentNode notMatch) {
        boolean passes(JsonNode arguments) {
            return agrees(match.json(), arguments) && (notMatch.absent() || !agrees(notMatch.json(), arguments));
        }

        /** A map wants each of its values among the arguments; a string wants to be somewhere in their JSON. */
        private static boolean agrees(JsonNode wanted, JsonNode arguments) {
            return wanted.isString()
                    ? arguments.toString().contains(wanted.stringValue())
                    : wanted.propertyStream().allMatch(one -> one.getValue().equals(arguments.path(one.getKey())));
        }
    }

    /** Unknown keys are not reported, since an extension's handler may read them. */
    static Optional<ObserveRule> read(DocumentNode entry, Consumer<DoctorFinding> report) {
        return entry.bind(Settings.class, finding -> {
                    if (finding.level() == DoctorFinding.Level.BROKEN) {
                        report.accept(finding);
                    }
                })
                .map(settings -> new ObserveRule(settings, entry));
    }

    /** An entry for an extension's event is offered every moment, and its handler picks. */
    void apply(String moment, HostEvent.@Nullable AfterTool call, RunningFunction running) {
        ActiveFunctions.Context context = running.context();
        String on = settings.on();
        if (on == null || !fits(call)) {
            return;
        } else if (on.equals(moment)) {
            running.state().evidence.addAll(settings.setEvidence());
            Optional.ofNullable(settings.inject()).ifPresent(context.inject());
            if (call != null && settings.syncTodos()) {
                running.facts().syncTodos(call.arguments());
            }
            if (call != null
                    && settings.capturePayloadAs() != null
                    && call.arguments().hasNonNull("payload")) {
                running.facts()
                        .keep(
                                settings.capturePayloadAs(),
                                call.arguments().path("payload").toString());
            }
        } else if (!Set.of(TOOL, MESSAGE, ACTIVATION).contains(on)) {
            context.extensions().get().observer(on).ifPresent(observer -> offer(observer, call, running));
        }
    }

    private void offer(Observer observer, HostEvent.@Nullable AfterTool call, RunningFunction running) {
        ActiveFunctions.Context context = running.context();
        ObjectNode moment = Json.object()
                .put("sessionID", context.session().id())
                .put("eventName", settings.on())
                .put("lastAssistantText", running.facts().lastAssistantText);
        if (call != null) {
            moment.put("toolName", call.tool())
                    .set("toolArgs", call.arguments())
                    .set("toolOutput", call.output().json());
        }
        try {
            observer.handle(moment, entry.json(), context.session().caller()).forEach(context.inject());
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(ObserveRule.class).warn("{} failed: {}", entry.place(), e.getMessage());
        }
    }

    private boolean fits(HostEvent.@Nullable AfterTool call) {
        String tool = settings.tool();
        if (call == null) {
            return tool == null;
        }
        return (tool == null || ToolKind.covers(tool, call.tool()))
                && (settings.whenOutput() == null
                        || settings.whenOutput().passes(call.output().text()))
                && (settings.whenArgs() == null || settings.whenArgs().passes(call.arguments()));
    }
}
