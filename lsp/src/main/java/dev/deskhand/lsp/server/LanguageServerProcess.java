package dev.deskhand.lsp.server;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.ChangeSignal;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.catalogue.LspTimeouts;
import dev.deskhand.lsp.disk.WorkspaceFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.FileChangeType;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.services.LanguageServer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/** A language server's process, from its start until it is stopped or dies. */
public final class LanguageServerProcess {
    /** Between a server's "ask again" and our doing so, and between looks at what may come true by time alone. */
    static final Duration PAUSE = Duration.ofMillis(50);

    private static final Duration SHUTDOWN = Duration.ofSeconds(2);
    private static final Duration EXIT = Duration.ofMillis(200);

    final LanguageServerSpec spec;
    final Path root;
    final ObjectNode settings;
    final LspTimeouts timeouts;
    final LspDialect dialect;
    final LspConnection connection;
    final ServerActivity activity = new ServerActivity();
    final CapabilityRegistrations registrations = new CapabilityRegistrations();
    final PublishedDiagnostics publications;

    /** Raised whenever the server says something unasked. */
    final ChangeSignal announced = new ChangeSignal();

    volatile JsonNode capabilities = NullNode.getInstance();

    private final ChildProcess child;

    private final LspClientEndpoint client = new LspClientEndpoint(this);

    private final LspReplies replies;
    private final OpenDocuments documents = new OpenDocuments(this);
    private final DiagnosticsFetcher diagnostics = new DiagnosticsFetcher(this);
    final ServerDependencies dependencies = new ServerDependencies(this);
    private final FileChangeNotifier notifier;

    public LanguageServerProcess(
            LanguageServerSpec spec, ChildProcess child, Path root, FileChangeNotifier notifier, LspTimeouts timeouts) {
        this.spec = spec;
        this.child = child;
        this.root = root;
        this.timeouts = timeouts;
        dialect = LspDialect.of(spec.command());
        publications = new PublishedDiagnostics(dialect);
        settings = Json.overlay(Json.parse(dialect.settings()).asObject(), spec.settings());
        connection = new LspConnection(name(), child, client, dialect);
        replies = new LspReplies(name(), connection, timeouts.request());
        this.notifier = notifier;
    }

    /** The server as it must be run for this project. {@code folder} is for files that it needs while it runs. */
    public static LanguageServerSpec adapt(LanguageServerSpec spec, Path root, Environment environment, Path folder)
            throws IOException {
        return LspDialect.of(spec.command()).adapt(spec, root, environment, folder);
    }

    public void initialize(WorkspaceFiles disk) {
        ObjectNode options = Json.overlay(Json.parse(dialect.options(disk)).asObject(), spec.initializationOptions());
        // Giving up on a start throws its work away, and on a busy machine a JVM takes its time.
        Duration limit = timeouts.request().multipliedBy(3);
        JsonNode result = requireNonNull(new LspReplies(name(), connection, limit)
                .await(
                        connection.sendUntyped("initialize", LspHandshake.params(root, options)),
                        "initialize",
                        Deadline.after(limit)));
        capabilities = LspHandshake.capabilities(result, name());
        dialect.started(activity);
        connection.tell(remote -> {
            remote.initialized(new InitializedParams());
            if (!settings.isEmpty()) {
                remote.getWorkspaceService().didChangeConfiguration(new DidChangeConfigurationParams(settings));
            }
        });
    }

    /** Cancels every request that is waiting, and any that follows. */
    public void abandon() {
        connection.ended().cancel(new Failure(Code.CANCELLED, name() + " was shut down", "repeat the call"));
    }

    /** Asks the server to leave, and then insists. Returns when the process is gone. */
    public void stop() {
        abandon();
        if (connection.ended().reason().orElseThrow().code() == Code.CANCELLED && !capabilities.isNull()) {
            var answer = connection.sendUntyped("shutdown", null);
            if (Deadline.after(SHUTDOWN).completes(CompletableFuture.anyOf(answer, child.exit()))) {
                connection.tell(LanguageServer::exit);
                var _ = Deadline.after(EXIT).completes(child.exit());
            }
        }
        connection.close();
        dependencies.close();
    }

    /** The server's answer, which is null where it found nothing. */
    public <T> @Nullable T ask(
            LspFeature feature, Function<LanguageServer, CompletableFuture<T>> request, Deadline deadline) {
        require(feature);
        Deadline limit = deadline.within(timeouts.request());
        while (true) {
            CompletableFuture<T> reply = connection.send(request);
            try {
                if (!connection.arrives(reply, limit) || !LspReplies.worthRepeating(reply)) {
                    return replies.await(reply, feature.toString(), limit);
                }
            } finally {
                reply.cancel(false);
            }
            var _ = until(() -> false, limit.within(PAUSE));
        }
    }

    /** Runs a command, once. Edits that the server asks for meanwhile go to {@code editor}. */
    public void execute(Command command, Consumer<WorkspaceEdit> editor, Deadline deadline) {
        Optional<WorkspaceEdit> carried = dialect.editIn(command, this);
        if (carried.isPresent()) {
            editor.accept(carried.get());
            return;
        } else if (!namesAt("/executeCommandProvider/commands").contains(command.getCommand())) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    "the command " + command.getCommand() + " runs in an editor, not in " + name(),
                    "make the change by hand");
        }
        client.acceptEdits(editor);
        try {
            var params = new ExecuteCommandParams(
                    command.getCommand(), Objects.requireNonNullElse(command.getArguments(), List.of()));
            var _ = replies.await(
                    connection.sendUntyped("workspace/executeCommand", params),
                    command.getCommand(),
                    deadline.within(timeouts.request()));
        } finally {
            client.acceptEdits(null);
        }
    }

    public boolean offers(LspFeature feature) {
        return feature.isIn(capabilities)
                || (feature == LspFeature.PULL_DIAGNOSTICS && registrations.pullsDiagnostics());
    }

    public void require(LspFeature feature) {
        if (!offers(feature)) {
            throw new Failure(
                    Code.NOT_SUPPORTED, name() + " does not offer " + feature, "lsp_servers lists what it offers");
        }
    }

    /** The names that the numbers in semantic tokens stand for: {@code tokenTypes} or {@code tokenModifiers}. */
    public List<String> legend(String part) {
        return namesAt("/semanticTokensProvider/legend/" + part);
    }

    /** Looks at what the server reads beyond the followed files. The next {@link #catchUp} passes on the changes. */
    public Set<Path> changedDependencies(Predicate<Path> followed, Deadline deadline) {
        Map<Path, FileChangeType> changes = dependencies.changes(followed, deadline.within(timeouts.request()));
        if (!changes.isEmpty() && !dialect.handlesFileEvents()) {
            notifier.requireRestart();
        }
        notifier.add(changes);
        return changes.keySet();
    }

    /** Passes on what changed on disk. False if only a new process can catch up. */
    public boolean catchUp(Predicate<Path> followed) {
        return notifier.deliver(this, followed);
    }

    /** Waits for the work that an answer needs, and returns the title of any that is still under way. */
    public Optional<String> awaitReady(ServerReadiness wanted, Deadline deadline) {
        ServerReadiness readiness =
                wanted == ServerReadiness.CHECKED && !dialect.checksWithIndex() ? ServerReadiness.LOADED : wanted;
        if (readiness == ServerReadiness.INDEXED) {
            dialect.awaitIndexed(this, deadline);
        }
        return until(() -> activity.holding(readiness).isEmpty(), deadline)
                ? Optional.empty()
                : activity.holding(readiness);
    }

    /** Grows whenever the server announces work. */
    public long workBegun() {
        return activity.begun();
    }

    /** What the project lacks, if for want of it the server searches only the files that it has open. */
    public Optional<String> missingProject(OpenDocument document, Deadline deadline) {
        return dialect.missingProject(this, document, deadline.within(timeouts.request()));
    }

    /** The files that a search covers without their being open, as long as this document is. */
    public Predicate<Path> searchedWith(OpenDocument document, Deadline deadline) {
        return dialect.searchedWith(this, document, deadline);
    }

    /** Whether opening a file costs it next to nothing, so that every file that a search should cover is opened. */
    public boolean opensLazily() {
        return dialect.opensLazily();
    }

    /** Whether its renames skip some of the references that it reports, all of which should be renamed. */
    public boolean renamesLessThanItFinds() {
        return dialect.renamesLessThanItFinds();
    }

    public boolean refusedForSize(Failure refusal) {
        return refusal.code() == Code.SERVER_REFUSED && dialect.refusedForSize(refusal.reason());
    }

    public boolean isSource(Path file) {
        return spec.takes(file) || dialect.compiles(file);
    }

    /** Cancelled, with the cause, when the server dies or is stopped. */
    public Cancellation ended() {
        return connection.ended();
    }

    public String name() {
        return "the " + spec.id() + " server";
    }

    public LanguageServerSpec spec() {
        return spec;
    }

    public long pid() {
        return child.pid();
    }

    public OpenDocuments documents() {
        return documents;
    }

    public DiagnosticsFetcher diagnostics() {
        return diagnostics;
    }

    public JsonNode toJson(Object value) {
        return LspConnection.untyped(connection.json.getGson().toJsonTree(value));
    }

    public <T> T fromJson(JsonNode value, Class<T> type) {
        return connection.json.getGson().fromJson(value.toString(), type);
    }

    public LspReplies replies() {
        return replies;
    }

    private List<String> namesAt(String path) {
        return capabilities
                .at(path)
                .valueStream()
                .map(name -> name.asString(""))
                .toList();
    }

    boolean until(BooleanSupplier condition, Deadline deadline) {
        return connection.whileAlive(deadline, bounded -> announced.until(condition, PAUSE, bounded));
    }
}
