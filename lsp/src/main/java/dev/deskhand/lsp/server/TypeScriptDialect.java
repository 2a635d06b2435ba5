package dev.deskhand.lsp.server;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.lsp.disk.WorkspaceFiles;
import dev.deskhand.lsp.source.LineRule;
import dev.deskhand.lsp.source.SourceText;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import tools.jackson.databind.JsonNode;

/**
 * typescript-language-server. It publishes diagnostics in parts and without a version, so an early, empty part looks
 * like a clean file; we ask tsserver itself instead.
 */
final class TypeScriptDialect implements LspDialect {
    private static final List<String> PROBLEMS = List.of("syntacticDiagnosticsSync", "semanticDiagnosticsSync");
    private static final List<String> CHECKS = Stream.concat(PROBLEMS.stream(), Stream.of("suggestionDiagnosticsSync"))
            .toList();
    private static final Set<String> INSTALL_RECORDS =
            Set.of(".package-lock.json", ".modules.yaml", ".yarn-integrity", ".yarn-state.yml");
    private static final Pattern EXITED =
            Pattern.compile("\\[tsserver] (Exited(\\.| with error).*|A non-recoverable error.*)");

    /** The syntax server answers from one file while the project loads, and tsserver's own file watcher lags. */
    @Override
    public String options(WorkspaceFiles disk) {
        return """
                {"disableAutomaticTypingAcquisition": true,
                 "tsserver": {"useSyntaxServer": "never", "useClientFileWatcher": true},
                 "preferences": {"includeInlayParameterNameHints": "all", "includeInlayVariableTypeHints": true,
                   "includeInlayFunctionLikeReturnTypeHints": true, "includeInlayFunctionParameterTypeHints": true,
                   "includeInlayPropertyDeclarationTypeHints": true}}
                """;
    }

    @Override
    public String settings() {
        return """
                {"typescript": %1$s, "javascript": %1$s}
                """.formatted("""
                {"referencesCodeLens": {"enabled": true}, "implementationsCodeLens": {"enabled": true}}
                """);
    }

    /** tsserver holds each request until the project is loaded, so there is nothing to wait for. */
    @Override
    public void started(ServerActivity activity) {}

    @Override
    public void onProgressBegin(String token, String title, ServerActivity activity) {}

    /** When a signal ends tsserver, as it does for lack of memory, every later request gets an empty answer. */
    @Override
    public Optional<String> backendExit(String logged) {
        Matcher exit = EXITED.matcher(logged);
        return exit.find() ? Optional.of("lost its tsserver (" + exit.group(1) + ")") : Optional.empty();
    }

    @Override
    public boolean handlesFileEvents() {
        return true;
    }

    /** Packages are not followed file by file, but package managers leave one of these marks. */
    @Override
    public boolean readsOnlyAtStart(Path file) {
        String name = String.valueOf(file.getFileName());
        return requireNonNull(file.getParent()).endsWith("node_modules")
                && (!name.startsWith(".") || INSTALL_RECORDS.contains(name));
    }

    @Override
    public void loadProject(LanguageServerProcess server, OpenDocument document, Deadline deadline) {
        var _ = server.connection.arrives(tsserver(server, "projectInfo", document), deadline);
    }

    @Override
    public Optional<String> missingProject(LanguageServerProcess server, OpenDocument document, Deadline deadline) {
        JsonNode project = server.replies().await(tsserver(server, "projectInfo", document), "project", deadline);
        return project.at("/body/configFileName").asString("").endsWith(".json")
                ? Optional.empty()
                : Optional.of("a tsconfig.json or jsconfig.json that includes this file");
    }

    @Override
    public Optional<CheckGap> gap(
            LanguageServerProcess server, OpenDocument document, List<Diagnostic> found, Deadline deadline) {
        JsonNode project = server.replies().await(tsserver(server, "projectInfo", document), "project", deadline);
        return TypeScriptCoverage.gap(
                document, project.at("/body/configFileName").asString(""), server.root);
    }

    /** It loads a project only when one of its files is opened. */
    @Override
    public Predicate<Path> searchedWith(LanguageServerProcess server, OpenDocument document, Deadline deadline) {
        return Set.copyOf(filesLoaded(server, document, deadline))::contains;
    }

    @Override
    public Optional<BulkOpening> bulkOpening(LanguageServerProcess server) {
        return Optional.of(new TsserverBulkOpening(server));
    }

    @Override
    public boolean alwaysPulls() {
        return true;
    }

    @Override
    public CompletableFuture<List<Diagnostic>> pull(LanguageServerProcess server, OpenDocument document) {
        return pull(server, document, CHECKS);
    }

    @Override
    public CompletableFuture<List<Diagnostic>> pullProblems(LanguageServerProcess server, OpenDocument document) {
        return pull(server, document, PROBLEMS);
    }

    private static CompletableFuture<List<Diagnostic>> pull(
            LanguageServerProcess server, OpenDocument document, List<String> checks) {
        var all = CompletableFuture.completedFuture(List.<Diagnostic>of());
        for (String check : checks) {
            all = all.thenCombine(
                    tsserver(server, check, document),
                    (earlier, reply) -> Stream.concat(
                                    earlier.stream(),
                                    // Anything but an array throws, and so is never taken for "no problems".
                                    reply.path("body").asArray().valueStream().map(TypeScriptDialect::diagnostic))
                            .toList());
        }
        return all;
    }

    /** It describes a change to tsserver by the protocol's lines, which would leave the old text's end in place. */
    @Override
    public boolean mustReopen(SourceText before, SourceText now, boolean othersChanged) {
        return linesRead().differsIn(before.content());
    }

    @Override
    public LineRule linesRead() {
        return LineRule.UNICODE;
    }

    @Override
    public List<Path> filesLoaded(LanguageServerProcess server, OpenDocument document, Deadline deadline) {
        var reply = tsserver(server, "projectInfo", Map.of("file", document.uri(), "needFileNameList", true));
        return Json.strings(server.replies().await(reply, "project", deadline).at("/body/fileNames")).stream()
                .filter(file -> !file.contains("/typescript/lib/lib."))
                .map(Path::of)
                .toList();
    }

    private static CompletableFuture<JsonNode> tsserver(
            LanguageServerProcess server, String command, OpenDocument document) {
        // Only for a document that it has open does the front end turn a URI into the path that tsserver needs.
        String file =
                document.version() == BulkOpening.VERSION ? document.path().toString() : document.uri();
        return tsserver(server, command, Map.of("file", file));
    }

    static CompletableFuture<JsonNode> tsserver(
            LanguageServerProcess server, String command, Map<String, ?> arguments) {
        var params = new ExecuteCommandParams("typescript.tsserverRequest", List.of(command, arguments));
        return server.connection.sendUntyped("workspace/executeCommand", params);
    }

    private static Diagnostic diagnostic(JsonNode found) {
        DiagnosticSeverity severity = switch (found.path("category").asString("")) {
            case "warning" -> DiagnosticSeverity.Warning;
            case "suggestion" -> DiagnosticSeverity.Hint;
            case "message" -> DiagnosticSeverity.Information;
            default -> DiagnosticSeverity.Error;
        };
        var range = new Range(position(found.path("start")), position(found.path("end")));
        var diagnostic = new Diagnostic(range, found.path("text").asString(""), severity, "typescript");
        if (found.path("code").isNumber()) {
            diagnostic.setCode(found.path("code").intValue());
        }
        return diagnostic;
    }

    private static Position position(JsonNode oneBased) {
        return new Position(
                oneBased.path("line").intValue() - 1, oneBased.path("offset").intValue() - 1);
    }
}
