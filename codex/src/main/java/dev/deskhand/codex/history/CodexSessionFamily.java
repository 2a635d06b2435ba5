package dev.deskhand.codex.history;

import dev.deskhand.codex.appserver.CodexInstallation;
import dev.deskhand.codex.appserver.HistoryServerPool;
import dev.deskhand.codex.appserver.LiveThreads;
import dev.deskhand.codex.identity.CallingThread;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.Config;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.core.tool.Tool.Effect;
import dev.deskhand.core.tool.ToolFamily;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** The six {@code session_*} tools. */
public record CodexSessionFamily(ChildProcesses children, HistoryServerPool servers, LiveThreads liveThreads)
        implements ToolFamily {
    @Override
    public String name() {
        return "session";
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                reads(
                        "session_list",
                        "List this workspace's Codex sessions, last updated first.",
                        SessionListTool.class,
                        SessionListTool::run),
                reads(
                        "session_search",
                        "Find text in the messages of Codex sessions.",
                        SessionSearchTool.class,
                        SessionSearchTool::run),
                reads(
                        "session_read",
                        "Read a Codex session's messages, with their ids.",
                        SessionReadTool.class,
                        (reading, history) -> reading.run(history, liveThreads)),
                reads(
                        "session_info",
                        "Summarise a Codex session: times, model, tool calls and changed files.",
                        SessionInfoTool.class,
                        (summary, history) -> summary.run(history, liveThreads)),
                reads(
                        "session_diff",
                        "Show the patches that a Codex session applied.",
                        SessionDiffTool.class,
                        SessionDiffTool::run),
                Tool.of(
                        "session_fork",
                        Effect.ADDS,
                        "Copy a Codex session up to a finished turn into a new one.",
                        SessionForkTool.class,
                        (fork, call) -> fork.run(call, children)));
    }

    @Override
    public Optional<String> gateKey() {
        return Optional.of("codexSessions");
    }

    @Override
    public Optional<String> missingPart(Caller caller, Config config) {
        return CodexInstallation.whyMissing(caller.environment());
    }

    @Override
    public List<DoctorFinding> diagnose(Caller caller, LiveConfig config, Deadline deadline) {
        return List.of(CodexInstallation.find(caller.environment(), Optional.empty())
                .map(codex -> DoctorFinding.ok("Codex", codex.executable().toString()))
                .orElse(DoctorFinding.limited(
                        "Codex", "Codex was not found", "put codex on PATH to use its sessions")));
    }

    @Override
    public void close() {
        servers.close();
    }

    private <A extends Record> Tool<A> reads(
            String name, String description, Class<A> arguments, BiFunction<A, ThreadHistory, Result> work) {
        return Tool.of(name, Effect.READS, description, arguments, (given, call) -> {
            Path workspace = call.caller().workspace();
            Path folder = given instanceof SessionListTool listing ? listing.folder(workspace) : workspace;
            return servers.with(
                    CallingThread.reader(call),
                    server -> work.apply(given, new ThreadHistory(server, folder, call.deadline())));
        });
    }
}
