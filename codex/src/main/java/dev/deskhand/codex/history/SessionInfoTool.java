package dev.deskhand.codex.history;

import dev.deskhand.codex.appserver.CodexThread;
import dev.deskhand.codex.appserver.LiveThreads;
import dev.deskhand.codex.appserver.PatchedFile;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/** {@code session_info}. */
record SessionInfoTool(@Arg(max = 200) String sessionId) {
    static final String NOT_OWNED = "unknown (only the process that runs a session can tell)";

    Result run(ThreadHistory history, LiveThreads liveThreads) {
        CodexThread session = history.require(sessionId);
        var calls = new TreeMap<String, Integer>();
        var patches = new ArrayList<PatchedFile>();
        var messages = new AtomicInteger();
        history.messages(session).forEach(message -> {
            messages.incrementAndGet();
            patches.addAll(message.applied());
            if (message.kind() == SessionMessage.Kind.TOOL) {
                calls.merge(message.tool(), 1, Integer::sum);
            }
        });
        Optional<LiveThreads.Live> live = liveThreads.find(session.id());
        var facts = new LinkedHashMap<String, Object>();
        facts.put("Session ID", session.id());
        facts.put("Title", session.title());
        facts.put("Directory", session.cwd());
        facts.put("Project", session.projectId());
        facts.put("Created", UtcDates.show(session.createdAt()));
        facts.put("Updated", UtcDates.show(session.updatedAt()));
        facts.put("Duration", UtcDates.span(session));
        facts.put("Version", session.cliVersion());
        facts.put("Parent", session.parentThreadId().isEmpty() ? session.forkedFromId() : session.parentThreadId());
        facts.put("Agent", session.agentRole());
        facts.put("Messages", messages.get());
        facts.put("Children", history.requests.subAgentsOf(session).count());
        facts.put("Status", live.map(known -> known.busy() ? "busy" : "idle").orElse(NOT_OWNED));
        facts.put("Model", session.modelProvider() + "/" + (session.model().isEmpty() ? "unknown" : session.model()));
        facts.put("Tokens and cost", "not recorded");
        facts.put("Tool calls", calls.isEmpty() ? "none" : counted(calls));
        long files = patches.stream().map(PatchedFile::path).distinct().count();
        facts.put("File changes", files + " file(s), +" + linesMarked("+", patches) + " -" + linesMarked("-", patches));
        facts.put("Todos", live.map(SessionInfoTool::progress).orElse("unknown"));
        return Result.of(facts.entrySet().stream()
                        .filter(fact -> !fact.getValue().equals(""))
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
        long done = live.todos().stream()
                .filter(todo -> todo.status().equals(SessionMessage.COMPLETED))
                .count();
        return done + " of " + live.todos().size() + " done";
    }

    private static long linesMarked(String mark, List<PatchedFile> patches) {
        return patches.stream()
                .flatMap(patch -> patch.lines().stream())
                .filter(line -> line.startsWith(mark))
                .count();
    }
}
