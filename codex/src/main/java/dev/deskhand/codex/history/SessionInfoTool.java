package dev.deskhand.codex.history;

import dev.deskhand.codex.appserver.LiveThreads;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/** {@code session_info}. */
record SessionInfoTool(@Arg(max = 200) String sessionId) {
    static final String NOT_OWNED = "unknown (only the process that runs a session can tell)";

    Result run(ThreadHistory history, LiveThreads owned) {
        CodexSession session = history.require(sessionId);
        var calls = new TreeMap<String, Integer>();
        var patches = new ArrayList<RecordedPatch>();
        var messages = new AtomicInteger();
        history.messages(session).forEach(message -> {
            messages.incrementAndGet();
            RecordedPatch.in(message).forEach(patches::add);
            if (message.kind() == SessionMessage.Kind.TOOL) {
                calls.merge(message.tool(), 1, Integer::sum);
            }
        });
        Optional<LiveThreads.Live> live = owned.find(session.id());
        var facts = new LinkedHashMap<String, Object>();
        facts.put("Session ID", session.id());
        facts.put("Title", session.title());
        facts.put("Directory", session.text("cwd"));
        session.thread().path("projectId").stringValueOpt().ifPresent(project -> facts.put("Project", project));
        facts.put("Created", UtcDates.show(session.created()));
        facts.put("Updated", UtcDates.show(session.updated()));
        facts.put("Duration", session.duration());
        facts.put("Version", session.text("cliVersion"));
        session.parent().ifPresent(parent -> facts.put("Parent", parent));
        session.thread().path("agentRole").stringValueOpt().ifPresent(agent -> facts.put("Agent", agent));
        facts.put("Messages", messages.get());
        facts.put("Children", history.children(session));
        facts.put("Status", live.map(known -> known.busy() ? "busy" : "idle").orElse(NOT_OWNED));
        facts.put(
                "Model",
                session.text("modelProvider") + "/"
                        + session.thread().path("model").stringValue("unknown"));
        facts.put("Tokens and cost", "not recorded");
        facts.put("Tool calls", calls.isEmpty() ? "none" : counted(calls));
        facts.put(
                "File changes",
                patches.stream().map(RecordedPatch::path).distinct().count() + " file(s), +"
                        + patches.stream().mapToLong(patch -> patch.count("+")).sum() + " -"
                        + patches.stream().mapToLong(patch -> patch.count("-")).sum());
        facts.put("Todos", live.map(SessionInfoTool::progress).orElse("unknown"));
        return Result.of(facts.entrySet().stream()
                        .map(fact -> Texts.oneLine(fact.getKey() + ": " + fact.getValue()))
                        .collect(Collectors.joining("\n")))
                .with("session_id", session.id())
                .with("messages", messages.get())
                .with("tool_calls", calls);
    }

    private static String counted(Map<String, Integer> calls) {
        return calls.entrySet().stream()
                .map(call -> call.getKey() + " " + call.getValue())
                .collect(Collectors.joining(", "));
    }

    private static String progress(LiveThreads.Live live) {
        return live.todos()
                        .valueStream()
                        .filter(todo -> todo.path("status").stringValue("").equals("completed"))
                        .count()
                + " of " + live.todos().size() + " done";
    }
}
