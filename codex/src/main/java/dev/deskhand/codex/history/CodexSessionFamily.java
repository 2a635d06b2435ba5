package dev.deskhand.codex.history;

import dev.deskhand.codex.appserver.CodexInstallation;
import dev.deskhand.codex.appserver.HistoryServerPool;
import dev.deskhand.codex.appserver.LiveThreads;
import dev.deskhand.codex.identity.CallingThread;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.Config;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.core.tool.Tool.Effect;
import dev.deskhand.core.tool.ToolFamily;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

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
                Tool.of(
                        "session_list",
                        Effect.READS,
                        "List this workspace's Codex sessions, last updated first.",
                        SessionListTool.class,
                        (listing, call) ->
                                read(call, listing.folder(call.caller().workspace()), listing::run)),
                Tool.of(
                        "session_search",
                        Effect.READS,
                        "Find text in the messages of Codex sessions.",
                        SessionSearchTool.class,
                        (search, call) -> read(call, search::run)),
                Tool.of(
                        "session_read",
                        Effect.READS,
                        "Read a Codex session's messages, with their ids.",
                        SessionReadTool.class,
                        (reading, call) -> read(call, history -> reading.run(history, liveThreads))),
                Tool.of(
                        "session_info",
                        Effect.READS,
                        "Summarise a Codex session: times, model, tool calls and changed files.",
                        SessionInfoTool.class,
                        (summary, call) -> read(call, history -> summary.run(history, liveThreads))),
                Tool.of(
                        "session_diff",
                        Effect.READS,
                        "Show the patches that a Codex session applied.",
                        SessionDiffTool.class,
                        (diff, call) -> read(call, diff::run)),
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
        try {
            CodexInstallation codex = CodexInstallation.require(caller.environment(), Optional.empty());
            return List.of(DoctorFinding.ok("Codex", codex.executable().toString()));
        } catch (Failure failure) {
            return List.of(DoctorFinding.limited("Codex", failure.reason(), "put codex on PATH to use its sessions"));
        }
    }

    @Override
    public void close() {
        servers.close();
    }

    private Result read(Call call, Function<ThreadHistory, Result> work) {
        return read(call, call.caller().workspace(), work);
    }

    private Result read(Call call, Path folder, Function<ThreadHistory, Result> work) {
        return servers.with(
                CallingThread.reader(call), server -> work.apply(new ThreadHistory(server, folder, call.deadline())));
    }
}
