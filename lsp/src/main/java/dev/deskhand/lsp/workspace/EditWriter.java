package dev.deskhand.lsp.workspace;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.lsp.edit.EditPlan;
import dev.deskhand.lsp.server.LanguageServerProcess;
import dev.deskhand.lsp.server.OpenDocument;
import dev.deskhand.lsp.source.FileUri;
import dev.deskhand.lsp.source.SourceFile;
import dev.deskhand.lsp.source.SourcePlace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.jspecify.annotations.Nullable;

/** Takes edits to disk, provided that the files are still as the server saw them and that no error comes of it. */
public final class EditWriter {
    private final DocumentQuery query;
    private final LspWorkspace workspace;
    private final List<EditPlan> written = new ArrayList<>();
    private final List<EditVerdict> verdicts = new ArrayList<>();
    private final Instant began = Instant.now();
    private OpenDocument document;
    private long moment;
    private @Nullable Failure refusal;
    private @Nullable EditCheck lastCheck;
    private volatile boolean commanding;

    /** The call must have {@linkplain LspCall#takeTurn its turn}. */
    public EditWriter(DocumentQuery query) {
        this.query = query;
        workspace = query.lsp().workspace;
        document = query.document();
        moment = query.moment();
    }

    public DocumentQuery query() {
        return query;
    }

    /**
     * Asks for an edit and works it out. Servers differ in how they count a byte-order mark or read another encoding, so
     * such files are opened with our own reading of them, and the edit is asked for again.
     */
    public synchronized Optional<EditPlan> plan(Supplier<Optional<WorkspaceEdit>> request) {
        Optional<WorkspaceEdit> edit = request.get();
        List<Path> unusual = edit.stream()
                .flatMap(EditPlan::editedFiles)
                .filter(file -> query.server().documents().find(file).isEmpty())
                .filter(file ->
                        Files.isRegularFile(file) && !SourceFile.read(file).plain())
                .toList();
        unusual.forEach(file -> query.lsp().hold(query.server(), file));
        return (unusual.isEmpty() ? edit : request.get()).map(this::check);
    }

    /** Writes without a check, for an edit that cannot change what the code means. */
    public synchronized void commit(EditPlan plan) {
        write(plan, () -> {});
    }

    /**
     * Writes, unless the server then finds errors that it does not find now.
     *
     * @param force writes also then, and also if the check cannot be made
     */
    public synchronized EditVerdict commitChecked(EditPlan plan, EditReach reach, boolean force) {
        if (plan.changed().isEmpty()) {
            return EditVerdict.NOTHING;
        }
        LanguageServerProcess server = query.server();
        var check = new EditCheck(query.lsp(), server, plan, reach);
        lastCheck = check;
        EditVerdict verdict;
        if (check.possibleUnwritten(server)) {
            verdict = judge(force, () -> alone(() -> check.unwritten(server)));
            commit(plan);
        } else {
            verdict = alone(() -> commitOnTrial(plan, check, force));
        }
        verdicts.add(verdict);
        return verdict;
    }

    /** The same check, as far as it can be made without writing. It refuses nothing. */
    public synchronized EditVerdict preview(EditPlan plan, EditReach reach) {
        LanguageServerProcess server = query.server();
        var check = new EditCheck(query.lsp(), server, plan, reach);
        lastCheck = check;
        return check.possibleUnwritten(server)
                ? judge(true, () -> alone(() -> check.unwritten(server)))
                : EditVerdict.unchecked("this edit can be checked only when it is applied");
    }

    /** Runs a command and writes the edits that it sends. Throws the refusal of any, even if the server hides it. */
    public void execute(Command command, boolean force) {
        commanding = true;
        Failure failure = null;
        try {
            query.server()
                    .execute(command, edit -> accept(edit, force), query.lsp().deadline());
        } catch (Failure e) {
            failure = e;
        } finally {
            commanding = false;
        }
        synchronized (this) {
            if (refusal != null) {
                throw refusal;
            } else if (failure != null) {
                throw failure;
            }
        }
    }

    /** Whether the last check found a new error on the line of this place. */
    public synchronized boolean faulted(SourcePlace place) {
        int line = place.position().getLine();
        return lastCheck != null
                && lastCheck.faulted().stream()
                        .anyMatch(error -> error.getUri().equals(FileUri.of(place.file()))
                                && error.getRange().getStart().getLine() <= line
                                && line <= error.getRange().getEnd().getLine());
    }

    /** What has been written so far. */
    public synchronized List<EditPlan> written() {
        return List.copyOf(written);
    }

    /** What the checks of all that found. */
    public synchronized Optional<EditVerdict> verdict() {
        return verdicts.stream().reduce(EditVerdict::plus);
    }

    /** A server finds a new or moved file only on disk. Such an edit is written, checked, and taken back if it fails. */
    private EditVerdict commitOnTrial(EditPlan plan, EditCheck check, boolean force) {
        var verdict = new AtomicReference<>(judge(force, () -> check.beforeWriting(query.server())));
        write(plan, () -> {
            if (requireNonNull(verdict.get()).gaps().isEmpty()) {
                verdict.set(judge(force, () -> check.afterWriting(currentServer())));
            }
        });
        return requireNonNull(verdict.get());
    }

    /** A running server's own spec is adapted to that run, and would start another. */
    private LanguageServerProcess currentServer() {
        String id = query.server().spec().id();
        return query.lsp()
                .server(query.lsp().known().all().stream()
                        .filter(spec -> spec.id().equals(id))
                        .findFirst()
                        .orElseThrow());
    }

    private EditVerdict judge(boolean force, Supplier<EditVerdict> check) {
        EditVerdict verdict;
        try {
            verdict = check.get();
        } catch (Failure failure) {
            query.lsp().deadline().checkCancelled();
            if (force) {
                return EditVerdict.unchecked(failure.reason());
            }
            throw failure.code() == Code.UNSAFE_EDIT
                    ? failure
                    : new Failure(
                            failure.code(),
                            "the edit could not be checked: " + failure.reason(),
                            "nothing was written; repeat the call, or add force: true to write it unchecked",
                            failure);
        }
        if (!force) {
            verdict.requireClean();
        }
        return verdict;
    }

    private EditVerdict alone(Supplier<EditVerdict> trial) {
        return workspace.slot(query.server().spec().id()).gate.alone(query.lsp().deadline(), trial);
    }

    private void write(EditPlan plan, Runnable inspection) {
        query.lsp().deadline().checkCancelled();
        if (!plan.changed().isEmpty()) {
            plan.commit(query.lsp().journal(), inspection);
            written.add(plan);
        }
        moment = workspace.refresh();
        if (!query.server().catchUp(workspace.disk()::follows)) {
            workspace.slot(query.server().spec().id()).retire(query.server());
        }
        document = query.server().documents().find(document.path()).orElse(document);
    }

    private synchronized void accept(WorkspaceEdit edit, boolean force) {
        if (!commanding) {
            throw new Failure(Code.CANCELLED, "the command is over", "run it again");
        }
        try {
            var _ = commitChecked(check(edit), EditReach.users(query.lsp()), force);
        } catch (Failure e) {
            refusal = e;
            EditPlan.editedFiles(edit)
                    .filter(this::wasPrepared)
                    .forEach(file -> file.toFile().delete());
            throw e;
        }
    }

    /** Whether the server made this empty file for the edit. */
    private boolean wasPrepared(Path file) {
        return Files.isRegularFile(file)
                && file.toFile().length() == 0
                && workspace.disk().createdAfter(file, moment);
    }

    /** Of a file in a folder that is not followed, only its time tells. File times run on a clock that lags a little. */
    private boolean changedSinceSync(Path file) {
        if (workspace.disk().follows(file)) {
            return workspace.disk().changedAfter(file, moment);
        }
        return query.server().documents().find(file).isEmpty()
                && file.toFile().lastModified() >= began.minusMillis(20).toEpochMilli();
    }

    /** The files are read first and the disk is looked at after, so a change at any time before the reading shows. */
    private EditPlan check(WorkspaceEdit edit) {
        var plan = new EditPlan(edit, workspace.root);
        var _ = workspace.refresh();
        plan.basis().forEach((file, bytes) -> {
            Optional<OpenDocument> open = file.equals(document.path())
                    ? Optional.of(document)
                    : query.server().documents().find(file);
            boolean differs = open.filter(seen -> !Arrays.equals(seen.file().bytes(), bytes)
                            || plan.version(file).orElse(seen.version()) < seen.version())
                    .isPresent();
            // A server may itself create the empty file that its command then fills.
            boolean prepared = commanding && bytes.length == 0 && open.isEmpty();
            if (differs || (!prepared && changedSinceSync(file))) {
                throw EditPlan.changedMeanwhile(file);
            }
        });
        return plan;
    }
}
