package dev.deskhand.lsp.workspace;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.Children;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.catalogue.Limits;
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
public final class Workspaces implements AutoCloseable {
    private record Stay(Path named, Workspace workspace) {}

    private final Children children;
    private final Limits limits;
    private final Map<String, Stay> byCaller = new HashMap<>();
    private final Map<Workspace, Integer> calls = new HashMap<>();
    private final ExecutorService closing = Executors.newVirtualThreadPerTaskExecutor();
    private boolean closed;

    public Workspaces(Children children, Limits limits) {
        this.children = children;
        this.limits = limits;
    }

    /** Runs a call in its caller's workspace, which stays open until the call is over. */
    public Result serve(Call call, Function<Desk, Result> work) {
        Workspace workspace = enter(call);
        try (var desk = new Desk(workspace, call, limits)) {
            return desk.answer(work);
        } finally {
            leave(workspace);
        }
    }

    /** A caller that has since moved to another workspace keeps its place there. */
    public synchronized void release(Caller caller) {
        Stay stay = byCaller.get(caller.id());
        if (stay != null && stay.named().equals(caller.workspace())) {
            byCaller.remove(caller.id());
            closeIfDeserted(stay.workspace());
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

    private synchronized Workspace enter(Call call) {
        // A caller that has left has had its calls cancelled, so none of them can enrol it again.
        call.deadline().checkCancelled();
        if (closed) {
            throw new Failure(Code.CANCELLED, "Deskhand is stopping", "repeat the call once it runs again");
        }
        Caller caller = call.caller();
        Stay former = byCaller.get(caller.id());
        Stay stay = former != null && former.named().equals(caller.workspace()) ? former : stayOf(caller);
        byCaller.put(caller.id(), stay);
        calls.merge(stay.workspace(), 1, Integer::sum);
        if (former != null && !former.named().equals(stay.named())) {
            closeIfDeserted(former.workspace());
        }
        return stay.workspace();
    }

    private Stay stayOf(Caller caller) {
        Path root = SourceFile.locate(caller.workspace(), ".");
        return new Stay(
                caller.workspace(),
                byCaller.values().stream()
                        .map(Stay::workspace)
                        .filter(workspace -> workspace.root().equals(root))
                        .findFirst()
                        .orElseGet(() -> new Workspace(root, children, limits)));
    }

    private synchronized void leave(Workspace workspace) {
        calls.computeIfPresent(workspace, (_, count) -> count - 1);
        closeIfDeserted(workspace);
    }

    private void closeIfDeserted(Workspace workspace) {
        if (calls.getOrDefault(workspace, -1) == 0
                && byCaller.values().stream().noneMatch(stay -> stay.workspace().equals(workspace))) {
            calls.remove(workspace);
            closing.execute(workspace::close);
        }
    }
}
