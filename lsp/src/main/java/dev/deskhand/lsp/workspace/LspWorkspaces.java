package dev.deskhand.lsp.workspace;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.catalogue.LspTimeouts;
import dev.deskhand.lsp.source.SourceFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/**
 * The workspaces in use. Callers in one workspace share its servers. When the last leaves, that generation takes no more
 * calls, finishes those it has, and is closed; a later caller gets a new one.
 */
public final class LspWorkspaces implements AutoCloseable {
    private record Membership(Path named, LspWorkspace workspace) {}

    private final ChildProcesses children;
    private final LspTimeouts timeouts;
    private final Map<String, Membership> byCaller = new HashMap<>();
    private final Map<LspWorkspace, Integer> calls = new HashMap<>();
    private final ExecutorService closing = Executors.newVirtualThreadPerTaskExecutor();
    private boolean closed;

    public LspWorkspaces(ChildProcesses children, LspTimeouts timeouts) {
        this.children = children;
        this.timeouts = timeouts;
    }

    /** Runs a call in its caller's workspace, which stays open until the call is over. */
    public Result serve(Call call, Function<LspCall, Result> work) {
        LspWorkspace workspace = enter(call);
        try (var lsp = new LspCall(workspace, call, timeouts)) {
            return lsp.answer(work);
        } finally {
            leave(workspace);
        }
    }

    /** A caller that has since moved to another workspace keeps its place there. */
    public synchronized void release(Caller caller) {
        Membership membership = byCaller.get(caller.id());
        if (membership != null && membership.named().equals(caller.workspace())) {
            byCaller.remove(caller.id());
            closeIfUnused(membership.workspace());
        }
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            byCaller.clear();
            calls.keySet().forEach(workspace -> closing.execute(workspace::close));
            calls.clear();
        }
        closing.close();
    }

    private synchronized LspWorkspace enter(Call call) {
        // A caller that has left has had its calls cancelled, so none of them can enrol it again.
        call.deadline().checkCancelled();
        if (closed) {
            throw new Failure(Code.CANCELLED, "Deskhand is stopping", "repeat the call once it runs again");
        }
        Caller caller = call.caller();
        Membership former = byCaller.get(caller.id());
        Membership membership = former != null && former.named().equals(caller.workspace()) ? former : stayOf(caller);
        byCaller.put(caller.id(), membership);
        calls.merge(membership.workspace(), 1, Integer::sum);
        if (former != null && !former.named().equals(membership.named())) {
            closeIfUnused(former.workspace());
        }
        return membership.workspace();
    }

    private Membership stayOf(Caller caller) {
        Path root = SourceFile.locate(caller.workspace(), ".");
        return new Membership(
                caller.workspace(),
                byCaller.values().stream()
                        .map(Membership::workspace)
                        .filter(workspace -> workspace.root().equals(root))
                        .findFirst()
                        .orElseGet(() -> new LspWorkspace(root, children, timeouts)));
    }

    private synchronized void leave(LspWorkspace workspace) {
        calls.computeIfPresent(workspace, (_, count) -> count - 1);
        closeIfUnused(workspace);
    }

    private void closeIfUnused(LspWorkspace workspace) {
        if (calls.getOrDefault(workspace, -1) == 0
                && byCaller.values().stream()
                        .noneMatch(membership -> membership.workspace().equals(workspace))) {
            calls.remove(workspace);
            closing.execute(workspace::close);
        }
    }
}
