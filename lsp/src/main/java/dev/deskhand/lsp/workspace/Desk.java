package dev.deskhand.lsp.workspace;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.catalogue.KnownServers;
import dev.deskhand.lsp.catalogue.Limits;
import dev.deskhand.lsp.catalogue.LspSettings;
import dev.deskhand.lsp.catalogue.ServerSpec;
import dev.deskhand.lsp.disk.Disk;
import dev.deskhand.lsp.server.Document;
import dev.deskhand.lsp.server.Need;
import dev.deskhand.lsp.server.Server;
import dev.deskhand.lsp.source.SourceFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One call's access to its workspace. Closing it gives back the documents and the turn that the call held. */
public final class Desk implements AutoCloseable {
    private final Workspace workspace;
    private final Call call;
    private final Limits limits;
    private final KnownServers known;
    private final List<Runnable> cleanUps = new CopyOnWriteArrayList<>();
    private final Set<String> gaps = new LinkedHashSet<>();
    private final Lazy<Deadline> patience;
    private Runnable lastAnswerCheck = () -> {};

    Desk(Workspace workspace, Call call, Limits limits) {
        this.workspace = workspace;
        this.call = call;
        this.limits = limits;
        known = new KnownServers(call.settings(LspSettings.SECTION));
        patience = new Lazy<>(() -> call.deadline().within(limits.indexing()));
    }

    /** Opens a file, as it is now, in a server that knows of every change so far. */
    public Visit visit(String filePath) {
        Path file = SourceFile.locate(workspace.root(), filePath);
        if (Files.isDirectory(file)) {
            throw Failure.invalid(file + " is a folder", "name a source file");
        }
        Briefed briefed = brief(known.forFile(file));
        return new Visit(this, briefed.server(), briefed.moment(), file);
    }

    /** The same for a call that may write, which waits for any other such call. */
    public Writer write(String filePath) {
        workspace.beginWriting(deadline());
        cleanUps.add(workspace::endWriting);
        return new Writer(visit(filePath), workspace);
    }

    /** The servers that have been started here and are still configured, in the order of their ids. */
    public List<ServerSpec> started() {
        Set<String> ids = statuses().stream().map(Status::id).collect(Collectors.toSet());
        return known.all().stream()
                .filter(spec -> ids.contains(spec.id()))
                .sorted(Comparator.comparing(ServerSpec::id))
                .toList();
    }

    /** The server, running and up to date with the disk. */
    public Server server(ServerSpec spec) {
        return brief(spec).server();
    }

    public Status restart(ServerSpec spec) {
        Slot slot = workspace.slot(spec.id());
        slot.restart(spec, caller());
        var _ = slot.server(spec, caller(), deadline());
        return slot.status().orElseThrow();
    }

    public List<Status> statuses() {
        return workspace.slots().stream()
                .flatMap(slot -> slot.status().stream())
                .toList();
    }

    /** Waits for the server's work, and marks the answer incomplete if that takes too long. All waits share a limit. */
    public void awaitReady(Server server, Need need) {
        busy(server, need).ifPresent(this::gap);
    }

    /** Waits likewise, and says what the server is still doing. */
    Optional<String> busy(Server server, Need need) {
        return server.awaitReady(need, patience.get()).map(work -> server.name() + " is still busy (" + work + ")");
    }

    /** Readies a server for a search of all symbols. Some search only the project of a document that is open. */
    public void prepareSearch(Server server, String query) {
        Optional<Document> anchor = server.documents().paths().reversed().stream()
                .findFirst()
                .or(() -> disk().files(server.spec()::takes).stream().min(Comparator.naturalOrder()))
                .map(file -> hold(server, file));
        awaitReady(server, Need.INDEXED);
        Pattern wanted = Pattern.compile(query, Pattern.LITERAL | Pattern.CASE_INSENSITIVE);
        anchor.ifPresent(document -> Mentions.open(
                this, server, document, text -> wanted.matcher(text.content()).find()));
        awaitReady(server, Need.INDEXED);
    }

    /** Notes a reason why the answer may lack something. */
    public void gap(String reason) {
        gaps.add(reason);
    }

    public List<String> gaps() {
        return List.copyOf(gaps);
    }

    public KnownServers known() {
        return known;
    }

    public Caller caller() {
        return call.caller();
    }

    public Deadline deadline() {
        return call.deadline();
    }

    public Limits limits() {
        return limits;
    }

    /** Keeps a document open for the rest of the call. */
    public Document hold(Server server, Path file) {
        Document document = server.documents().hold(file);
        cleanUps.add(() -> server.documents().release(file));
        return document;
    }

    /** The end of all of this call's waiting for loading and indexing. */
    Deadline patience() {
        return patience.get();
    }

    Disk disk() {
        return workspace.disk();
    }

    /** Remembers what a server answered, in case the call then trips over it. */
    void heard(Server server, @Nullable Object answer) {
        lastAnswerCheck = () -> server.replies().requireWhole(answer);
    }

    /** Does the call's work. A warning of gaps goes first, where no cut of a long text can lose it. */
    Result answer(Function<Desk, Result> work) {
        Result result;
        try {
            result = work.apply(this);
        } catch (Failure expected) {
            throw expected;
        } catch (RuntimeException tripped) {
            lastAnswerCheck.run();
            throw tripped;
        }
        return gaps.isEmpty()
                ? result
                : result.withText("Incomplete: " + String.join(". ", gaps) + ".\n" + result.text())
                        .with("incomplete", true);
    }

    private record Briefed(Server server, long moment) {}

    private Briefed brief(ServerSpec spec) {
        Slot slot = workspace.slot(spec.id());
        if (disk().partial()) {
            gap("the workspace has over " + Disk.MAX_ENTRIES + " files, and changes to the rest go unnoticed");
        }
        while (true) {
            // A server that starts now reads the disk itself, and need not hear of what came before.
            long moment = workspace.look();
            Optional<Server> before = slot.running();
            Server server = slot.server(spec, caller(), deadline());
            if (before.filter(server::equals).isEmpty()) {
                moment = workspace.look();
            }
            if (server.catchUp(disk()::follows)) {
                return new Briefed(server, moment);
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
