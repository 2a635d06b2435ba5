package dev.deskhand.lsp.server;

import static java.util.Objects.requireNonNull;

import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.Child;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.lsp.catalogue.Limits;
import dev.deskhand.lsp.catalogue.ServerSpec;
import dev.deskhand.lsp.disk.Disk;
import dev.deskhand.lsp.source.SourceText;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.services.LanguageServer;
import org.jspecify.annotations.Nullable;

/** A language server's process, from its start until it is stopped or dies. */
public final class Server {
    /** Between a server's "ask again" and our doing so. */
    static final Duration PAUSE = Duration.ofMillis(50);

    private static final Duration SHUTDOWN = Duration.ofSeconds(2);
    private static final Duration EXIT = Duration.ofMillis(200);

    private final ServerSpec spec;
    private final Child child;
    private final Path root;
    private final Limits limits;
    private final Dialect dialect;
    private final Knowledge knowledge;
    private final Inbox inbox;
    private final Link link;
    private final Replies replies;
    private final Documents documents = new Documents(this);
    private final Diagnoses diagnoses;
    private final Briefing briefing;
    private final JsonObject settings;
    private volatile JsonElement capabilities = JsonNull.INSTANCE;

    public Server(ServerSpec spec, Child child, Path root, Backlog backlog, Limits limits) {
        this.spec = spec;
        this.child = child;
        this.root = root;
        this.limits = limits;
        dialect = Dialect.of(spec.command());
        knowledge = Knowledge.none(dialect);
        settings = JsonPath.overlay(JsonPath.object(dialect.settings()), JsonPath.object(Json.write(spec.settings())));
        inbox = new Inbox(root, settings, dialect, knowledge);
        link = new Link(name(), child, inbox, dialect);
        replies = new Replies(name(), link, limits.request());
        diagnoses = new Diagnoses(this, limits);
        briefing = new Briefing(this, backlog);
    }

    public void initialize(Disk disk) {
        JsonObject options = JsonPath.overlay(
                JsonPath.object(dialect.options(disk)), JsonPath.object(Json.write(spec.initializationOptions())));
        JsonElement result = requireNonNull(replies.await(
                link.sendUntyped("initialize", Handshake.params(root, options)),
                "initialize",
                Deadline.after(limits.request())));
        capabilities = Handshake.capabilities(result, name());
        dialect.started(knowledge.activity());
        link.tell(remote -> {
            remote.initialized(new InitializedParams());
            if (!settings.isEmpty()) {
                remote.getWorkspaceService().didChangeConfiguration(new DidChangeConfigurationParams(settings));
            }
        });
    }

    /** Cancels every request that is waiting, and any that follows. */
    public void abandon() {
        link.ended().cancel(new Failure(Code.CANCELLED, name() + " was shut down", "repeat the call"));
    }

    /** Asks the server to leave, and then insists. Returns when the process is gone. */
    public void stop() {
        abandon();
        if (link.ended().reason().orElseThrow().code() == Code.CANCELLED && !capabilities.isJsonNull()) {
            var answer = link.sendUntyped("shutdown", null);
            if (Deadline.after(SHUTDOWN).completes(CompletableFuture.anyOf(answer, child.exit()))) {
                link.tell(LanguageServer::exit);
                var _ = Deadline.after(EXIT).completes(child.exit());
            }
        }
        link.close();
    }

    /** The server's answer, which is null where it found nothing. */
    public <T> @Nullable T ask(
            Feature feature, Function<LanguageServer, CompletableFuture<T>> request, Deadline deadline) {
        require(feature);
        Deadline limit = deadline.within(limits.request());
        while (true) {
            CompletableFuture<T> reply = link.send(request);
            try {
                if (!link.arrives(reply, limit) || !Replies.worthRepeating(reply)) {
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
        } else if (!JsonPath.list(capabilities, "executeCommandProvider", "commands")
                .contains(new JsonPrimitive(command.getCommand()))) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    "the command " + command.getCommand() + " runs in an editor, not in " + name(),
                    "make the change by hand");
        }
        inbox.acceptEdits(editor);
        try {
            var params = new ExecuteCommandParams(
                    command.getCommand(), Objects.requireNonNullElse(command.getArguments(), List.of()));
            var _ = replies.await(
                    link.sendUntyped("workspace/executeCommand", params),
                    command.getCommand(),
                    deadline.within(limits.request()));
        } finally {
            inbox.acceptEdits(null);
        }
    }

    public boolean offers(Feature feature) {
        return feature.isIn(capabilities)
                || (feature == Feature.PULL_DIAGNOSTICS
                        && knowledge.registrations().pullsDiagnostics());
    }

    public void require(Feature feature) {
        if (!offers(feature)) {
            throw new Failure(
                    Code.NOT_SUPPORTED, name() + " does not offer " + feature, "lsp_servers lists what it offers");
        }
    }

    /** The names that the numbers in semantic tokens stand for: {@code tokenTypes} or {@code tokenModifiers}. */
    public List<String> legend(String part) {
        return JsonPath.list(capabilities, "semanticTokensProvider", "legend", part).stream()
                .map(JsonPath::text)
                .toList();
    }

    /** Passes on what changed on disk. False if only a new process can catch up. */
    public boolean catchUp(Predicate<Path> followed) {
        return briefing.deliver(followed);
    }

    /** Waits for the work that an answer needs, and returns the title of any that is still under way. */
    public Optional<String> awaitReady(Need wanted, Deadline deadline) {
        Need need = wanted == Need.CHECKED && !dialect.checksWithIndex() ? Need.LOADED : wanted;
        if (need == Need.INDEXED) {
            dialect.digest(this, deadline);
        }
        return until(() -> knowledge.activity().holding(need).isEmpty(), deadline)
                ? Optional.empty()
                : knowledge.activity().holding(need);
    }

    /** Grows whenever the server announces work. */
    public long workBegun() {
        return knowledge.activity().begun();
    }

    /** What the project lacks, if for want of it the server searches only the files that it has open. */
    public Optional<String> missingProject(Document document, Deadline deadline) {
        return dialect.missingProject(this, document, deadline.within(limits.request()));
    }

    /** Whether the server's lines are the protocol's in this text. */
    public boolean countsLinesRight(SourceText text) {
        return dialect.countsLinesRight(text);
    }

    public boolean isSource(Path file) {
        return briefing.isSource(file);
    }

    /** Cancelled, with the cause, when the server dies or is stopped. */
    public Cancellation ended() {
        return link.ended();
    }

    public String name() {
        return "the " + spec.id() + " server";
    }

    public ServerSpec spec() {
        return spec;
    }

    public long pid() {
        return child.pid();
    }

    public Documents documents() {
        return documents;
    }

    public Diagnoses diagnoses() {
        return diagnoses;
    }

    public JsonElement toJson(Object value) {
        return link.toJson(value);
    }

    public <T> T fromJson(JsonElement value, Class<T> type) {
        return link.fromJson(value, type);
    }

    public Replies replies() {
        return replies;
    }

    Link link() {
        return link;
    }

    Dialect dialect() {
        return dialect;
    }

    Knowledge knowledge() {
        return knowledge;
    }

    JsonElement capabilities() {
        return capabilities;
    }

    boolean until(BooleanSupplier condition, Deadline deadline) {
        return knowledge.pulse().until(condition, link, deadline);
    }
}
