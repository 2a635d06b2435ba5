package dev.deskhand.lsp.workspace;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.storage.WorkspacePath;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.catalogue.KnownLanguageServers;
import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.catalogue.LspSettings;
import dev.deskhand.lsp.catalogue.LspTimeouts;
import dev.deskhand.lsp.disk.WorkspaceFiles;
import dev.deskhand.lsp.edit.EditJournal;
import dev.deskhand.lsp.edit.EditPlan;
import dev.deskhand.lsp.server.LanguageServerProcess;
import dev.deskhand.lsp.server.OpenDocument;
import dev.deskhand.lsp.server.ServerReadiness;
import dev.deskhand.lsp.source.FileNames;
import dev.deskhand.lsp.source.FileUri;
import dev.deskhand.lsp.source.SourceFile;
import dev.deskhand.lsp.source.ToolConfigFile;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.jspecify.annotations.Nullable;

/** One call's access to its workspace. Closing it gives back the documents and the turn that the call held. */
public final class LspCall implements AutoCloseable {
    private static final int MAX_OMISSIONS = 20;

    final LspWorkspace workspace;
    /** The end of all of this call's waiting for loading and indexing. */
    final Lazy<Deadline> indexingDeadline;

    private final Call call;

    private final KnownLanguageServers known;
    private final Deque<Runnable> cleanUps = new ConcurrentLinkedDeque<>();
    private final Set<Omission> omissions = new LinkedHashSet<>();
    private final Set<TrialGate> entered = ConcurrentHashMap.newKeySet();
    private final Lazy<MentioningFiles> mentions = new Lazy<>(() -> new MentioningFiles(this));
    private boolean hasTurn;
    private Runnable lastAnswerCheck = () -> {};

    LspCall(LspWorkspace workspace, Call call) {
        this.workspace = workspace;
        this.call = call;

        known = new KnownLanguageServers(call.settings(LspSettings.SECTION));
        indexingDeadline = new Lazy<>(() -> call.deadline().within(workspace.timeouts.indexing()));
    }

    /** Opens a file, as it is now, in a server that knows of every change so far. */
    public DocumentQuery open(String filePath) {
        Path file = SourceFile.locate(workspace.root, filePath);
        if (Files.isDirectory(file)) {
            throw Failure.invalid(name(file) + " is a folder", "name a source file");
        }
        return open(known.forFile(file), file);
    }

    public DocumentQuery open(LanguageServerSpec spec, Path file) {
        SyncedServer synced = sync(spec);
        return new DocumentQuery(this, synced.server(), synced.moment(), hold(synced.server(), file));
    }

    /** The real path of a file or folder that a caller named. */
    public Path locate(String written) {
        return SourceFile.locate(workspace.root, written);
    }

    /** The same for one that need not exist. Its last part stays as it is, also if that is a link. */
    public Path locateNew(String written) {
        Path named = workspace
                .root
                .resolve(FileUri.toPath(written).orElseGet(() -> WorkspacePath.parse(written)))
                .normalize();
        Path existing = ToolConfigFile.ancestors(named)
                .skip(1)
                .filter(Files::exists)
                .findFirst()
                .orElse(named);
        return locate(existing.toString()).resolve(existing.relativize(named));
    }

    /** The same as {@link #open} for a call that may write, which waits for any other such call. */
    public EditWriter write(String filePath) {
        takeTurn();
        return new EditWriter(open(filePath));
    }

    /** Waits for any other call that writes, or holds a text on trial. It must precede the use of any server. */
    public void takeTurn() {
        if (!hasTurn) {
            workspace.beginWriting(deadline());
            cleanUps.add(workspace::endWriting);
            hasTurn = true;
        }
    }

    /** Writes edits that need no server's check, provided that the file is still as it was read. */
    public EditPlan rewrite(SourceFile source, List<TextEdit> edits) {
        var plan = new EditPlan(new WorkspaceEdit(Map.of(FileUri.of(source.path()), edits)), workspace.root);
        if (!Arrays.equals(plan.basis().get(source.path()), source.bytes())) {
            throw EditPlan.changedMeanwhile(source.path());
        }
        deadline().checkCancelled();
        plan.commit(journal(), () -> {});
        return plan;
    }

    /** For a search of the files that comes before the use of any server. */
    public void refreshFiles() {
        var _ = workspace.refresh();
    }

    public Path root() {
        return workspace.root;
    }

    /** The project's own files that a language server takes. */
    public List<Path> sources() {
        return workspace.disk().files(name -> known.taking(name).isPresent()).stream()
                .filter(mentions().authored()::contains)
                .toList();
    }

    /** The languages' own servers that have been started here and are still configured, in the order of their ids. */
    public List<LanguageServerSpec> started() {
        Set<String> ids = statuses().stream().map(LanguageServerStatus::id).collect(Collectors.toSet());
        return known.all().stream()
                .filter(spec -> ids.contains(spec.id()) && !spec.beside())
                .sorted(Comparator.comparing(LanguageServerSpec::id))
                .toList();
    }

    /** Those of them that are running. */
    public List<LanguageServerSpec> running() {
        return started().stream()
                .filter(spec -> workspace.slot(spec.id()).running().isPresent())
                .toList();
    }

    /** The server, running and up to date with the disk. */
    public LanguageServerProcess server(LanguageServerSpec spec) {
        return sync(spec).server();
    }

    public LanguageServerStatus restart(LanguageServerSpec spec) {
        LanguageServerSlot slot = workspace.slot(spec.id());
        slot.restart(spec, caller());
        var _ = slot.server(spec, caller(), deadline());
        return slot.status().orElseThrow();
    }

    public List<LanguageServerStatus> statuses() {
        return workspace.slots.values().stream()
                .flatMap(slot -> slot.status().stream())
                .toList();
    }

    /** Waits for the server's work, and marks the answer incomplete if that takes too long. All waits share a limit. */
    public void awaitReady(LanguageServerProcess server, ServerReadiness readiness) {
        busy(server, readiness).ifPresent(this::omit);
    }

    /** Waits likewise, and says what the server is still doing. */
    Optional<Omission> busy(LanguageServerProcess server, ServerReadiness readiness) {
        return server.awaitReady(readiness, indexingDeadline.get())
                .map(work -> Omission.unread(
                        server.name() + " is still busy (" + work + ")", "repeat the call once that is over"));
    }

    /** Readies a server for a search of all symbols. Some search only the project of a document that is open. */
    public void prepareSearch(LanguageServerProcess server, String query) {
        Optional<OpenDocument> anchor = server.documents().paths().reversed().stream()
                .findFirst()
                .or(() -> workspace.disk().files(server.spec()::takes).stream().min(Comparator.naturalOrder()))
                .map(file -> hold(server, file));
        awaitReady(server, ServerReadiness.INDEXED);
        anchor.ifPresent(document -> new UnsearchedFiles(this, server, document).bringLike(query));
        awaitReady(server, ServerReadiness.INDEXED);
    }

    /** Notes why the answer may lack something. */
    public void omit(Omission omission) {
        // A cause may hold a file's name, which must not pass for a line of the reply.
        String what = Texts.oneLine(omission.what()).replace(workspace.root + File.separator, "");
        omissions.add(new Omission(omission.kind(), what, omission.remedy()));
    }

    /** Notes a part of the work that failed, unless the whole call was cancelled. */
    public void omit(Failure why) {
        deadline().checkCancelled();
        omit(Omission.unread(why.reason(), why.nextStep()));
    }

    public List<Omission> omissions() {
        int unlisted = omissions.size() - MAX_OMISSIONS;
        Stream<Omission> rest =
                unlisted > 0 ? Stream.of(Omission.truncated(unlisted, "such notes", "")) : Stream.empty();
        return Stream.concat(omissions.stream().limit(MAX_OMISSIONS), rest).toList();
    }

    /** The same in one clause, for a failure. */
    public String omitted() {
        return omissions().stream().map(Omission::what).collect(Collectors.joining("; "));
    }

    /** What a reply calls a file. */
    public String name(Path file) {
        return new FileNames(workspace.root).of(file);
    }

    public String name(String uri) {
        return new FileNames(workspace.root).of(uri);
    }

    public MentioningFiles mentions() {
        return mentions.get();
    }

    EditJournal journal() {
        return new EditJournal(caller().folders().data().resolve("edits"), workspace.root);
    }

    public KnownLanguageServers known() {
        return known;
    }

    public Caller caller() {
        return call.caller();
    }

    public Deadline deadline() {
        return call.deadline();
    }

    public LspTimeouts timeouts() {
        return workspace.timeouts;
    }

    /** Keeps a document open for the rest of the call. */
    public OpenDocument hold(LanguageServerProcess server, Path file) {
        OpenDocument document = server.documents().hold(file);
        cleanUps.add(() -> server.documents().release(file));
        return document;
    }

    /** Remembers what a server answered, in case the call then trips over it. */
    void rememberAnswer(LanguageServerProcess server, @Nullable Object answer) {
        lastAnswerCheck = () -> server.replies().requireWhole(answer);
    }

    /** Does the call's work, once any edit that a killed process left half-way is settled. The reply tells of that. */
    Result answer(Function<LspCall, Result> work) {
        String recovered = String.join("\n", journal().recover());
        if (recovered.isEmpty()) {
            return withOmissions(work);
        }
        try {
            Result result = withOmissions(work);
            return result.withText(recovered + "\n" + result.text()).with("recovered", true);
        } catch (Failure failure) {
            throw failure.noting(recovered);
        }
    }

    /** A warning of omissions goes first, where no cut of a long text can lose it. */
    private Result withOmissions(Function<LspCall, Result> work) {
        Result result;
        try {
            result = work.apply(this);
        } catch (Failure expected) {
            throw expected;
        } catch (RuntimeException tripped) {
            lastAnswerCheck.run();
            throw tripped;
        }
        return omissions.isEmpty()
                ? result
                : result.withText("Incomplete: the last lines say what may be missing.\n" + result.text())
                        .omitting(omissions())
                        .with("incomplete", true);
    }

    private record SyncedServer(LanguageServerProcess server, long moment) {}

    private SyncedServer sync(LanguageServerSpec spec) {
        LanguageServerSlot slot = workspace.slot(spec.id());
        workspace.history.begin(this::sources);
        if (!entered.contains(slot.gate)) {
            slot.gate.enter(deadline());
            entered.add(slot.gate);
            cleanUps.add(slot.gate::leave);
        }
        if (workspace.disk().partial()) {
            omit(Omission.leftOut(
                    "changes to files beyond the workspace's first " + WorkspaceFiles.MAX_ENTRIES,
                    "work in a smaller folder"));
        }
        while (true) {
            // A server that starts now reads the disk itself, and need not hear of what came before.
            long moment = workspace.refresh();
            Optional<LanguageServerProcess> before = slot.running();
            LanguageServerProcess server = slot.server(spec, caller(), deadline());
            if (before.filter(server::equals).isEmpty()) {
                moment = workspace.refresh();
            }
            workspace.history.note(server.changedDependencies(workspace.disk()::follows, deadline()));
            if (server.catchUp(workspace.disk()::follows)) {
                return new SyncedServer(server, moment);
            }
            slot.retire(server);
            deadline().check("restarting " + server.name() + " after changes to its project");
        }
    }

    @Override
    public void close() {
        cleanUps.reversed().forEach(Runnable::run);
    }
}
