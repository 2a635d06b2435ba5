package dev.deskhand.lsp.workspace;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.collection.SharedPool;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.catalogue.LspTimeouts;
import dev.deskhand.lsp.source.SourceFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * The workspaces in use. Callers in one workspace share its servers. When the last leaves, that generation takes no more
 * calls, finishes those it has, and is closed; a later caller gets a new one.
 */
public final class LspWorkspaces implements AutoCloseable {
    private record Membership(Path named, SharedPool.Lease<LspWorkspace> lease) {}

    private final ChildProcesses children;
    private final LspTimeouts timeouts;
    private final Map<String, Membership> byCaller = new HashMap<>();
    private final SharedPool<Path, LspWorkspace> workspaces =
            new SharedPool<>(Duration.ZERO, this::hasNoMember, LspWorkspace::close);

    public LspWorkspaces(ChildProcesses children, LspTimeouts timeouts) {
        this.children = children;
        this.timeouts = timeouts;
    }

    /** Runs a call in its caller's workspace, which stays open until the call is over. */
    public Result serve(Call call, Function<LspCall, Result> work) {
        try (var workspace = enter(call);
                var lsp = new LspCall(workspace.value(), call)) {
            return lsp.answer(work);
        }
    }

    /** A caller that has since moved to another workspace keeps its place there. */
    public synchronized void release(Caller caller) {
        Membership membership = byCaller.get(caller.id());
        if (membership != null && membership.named().equals(caller.workspace())) {
            byCaller.remove(caller.id());
            membership.lease().close();
        }
    }

    @Override
    public void close() {
        workspaces.close();
    }

    private synchronized SharedPool.Lease<LspWorkspace> enter(Call call) {
        // A caller that has left has had its calls cancelled, so none of them can enrol it again.
        call.deadline().checkCancelled();
        Path named = call.caller().workspace();
        Membership former = byCaller.get(call.caller().id());
        if (former != null && former.named().equals(named)) {
            return lease(former.lease().value().root);
        }
        Path root = SourceFile.locate(named, ".");
        byCaller.put(call.caller().id(), new Membership(named, lease(root)));
        if (former != null) {
            former.lease().close();
        }
        return lease(root);
    }

    private SharedPool.Lease<LspWorkspace> lease(Path root) {
        return workspaces.lease(root, () -> new LspWorkspace(root, children, timeouts));
    }

    private boolean hasNoMember(LspWorkspace workspace) {
        return byCaller.values().stream()
                .noneMatch(member -> member.lease().value().equals(workspace));
    }
}
