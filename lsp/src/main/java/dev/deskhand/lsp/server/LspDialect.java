package dev.deskhand.lsp.server;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.storage.WorkspacePath;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.disk.WorkspaceFiles;
import dev.deskhand.lsp.source.LineRule;
import dev.deskhand.lsp.source.SourceFile;
import dev.deskhand.lsp.source.SourceText;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.DocumentDiagnosticParams;
import org.eclipse.lsp4j.WorkspaceEdit;
import tools.jackson.databind.JsonNode;

/**
 * What one program needs beyond the protocol for its answers to be current and whole. The defaults suit a server of
 * which nothing is known.
 */
interface LspDialect {
    /** Goes by any word of the command, so that a wrapper or another path to the program changes nothing. */
    static LspDialect of(List<String> command) {
        for (String word : command) {
            String program = word.replaceAll(".*[/\\\\]|(-[0-9]+)?(\\.(exe|cmd|bat))?$", "");
            LspDialect known = switch (program) {
                case "typescript-language-server" -> new TypeScriptDialect();
                case "pyright-langserver", "basedpyright-langserver" -> new PyrightDialect();
                case "clangd" -> new ClangdDialect();
                case "gopls" -> new GoplsDialect();
                case "rust-analyzer" -> new RustDialect();
                case "jdtls" -> new JdtlsDialect();
                case "lua-language-server" -> new LuaDialect();
                case "bash-language-server" -> new BashDialect();
                default -> null;
            };
            if (known != null) {
                return known;
            }
        }
        return new LspDialect() {};
    }

    /** The server as it must be run for this project. {@code folder} is for files that it needs while it runs. */
    default LanguageServerSpec adapt(LanguageServerSpec spec, Path root, Environment environment, Path folder)
            throws IOException {
        return spec;
    }

    /** JSON for {@code initializationOptions}, under the user's own. */
    default String options(WorkspaceFiles disk) {
        return "{}";
    }

    /** JSON that answers {@code workspace/configuration}, under the user's own. */
    default String settings() {
        return "{}";
    }

    /** Expects the work that follows the handshake, which a server announces only a moment later. */
    default void started(ServerActivity activity) {
        activity.expect(ServerActivity.EXPECTED, "starting", ServerReadiness.INDEXED, Duration.ofSeconds(1));
    }

    /** The server began to report progress. */
    default void onProgressBegin(String token, String title, ServerActivity activity) {
        activity.begin(token, title, ServerReadiness.INDEXED);
        activity.end(ServerActivity.EXPECTED);
    }

    default void onLog(String line, ServerActivity activity) {}

    /** A notification that is neither progress, diagnostics nor a line of the log. */
    default void onNotification(String method, JsonNode params, ServerActivity activity) {}

    /** How the process that does its work ended, if this line of its log says so and the server itself stays. */
    default Optional<String> backendExit(String logged) {
        return Optional.empty();
    }

    /** Whether it takes in a file event before the next request. If not, changed files are opened for it. */
    default boolean handlesFileEvents() {
        return false;
    }

    /** Whether it treats the file as source, beyond the extensions that it is chosen for. */
    default boolean compiles(Path file) {
        return false;
    }

    /** Whether the file affects its answers although it registers no interest. */
    default boolean reads(Path file) {
        return false;
    }

    default boolean readsOnlyAtStart(Path file) {
        return false;
    }

    /** Whether a mere change of the document would be answered from something stale. */
    default boolean mustReopen(SourceText before, SourceText now, boolean othersChanged) {
        return false;
    }

    /** The document's text is on disk, where some servers run their checks. */
    default void saved(LanguageServerProcess server, OpenDocument document) {
        JsonNode save = server.capabilities.at("/textDocumentSync/save");
        if (save.isObject() || save.booleanValue(false)) {
            var params = new DidSaveTextDocumentParams(document.id());
            if (save.path("includeText").booleanValue(false)) {
                params.setText(document.text().content());
            }
            server.connection.tell(remote -> remote.getTextDocumentService().didSave(params));
        }
    }

    /** Waits until the document's project is loaded, where the server would not announce that in time. */
    default void loadProject(LanguageServerProcess server, OpenDocument document, Deadline deadline) {}

    /** Waits until the documents that were sent are in the server's index. */
    default void awaitIndexed(LanguageServerProcess server, Deadline deadline) {}

    /** Whether diagnostics given during indexing could lack something. */
    default boolean checksWithIndex() {
        return true;
    }

    /** See {@link LanguageServerProcess#missingProject}. */
    default Optional<String> missingProject(LanguageServerProcess server, OpenDocument document, Deadline deadline) {
        return Optional.empty();
    }

    /** Why the server's diagnostics of this document, which were {@code found}, are not the whole truth. */
    default Optional<CheckGap> gap(
            LanguageServerProcess server, OpenDocument document, List<Diagnostic> found, Deadline deadline) {
        return Optional.empty();
    }

    /** See {@link LanguageServerProcess#searchedWith}. */
    default Predicate<Path> searchedWith(LanguageServerProcess server, OpenDocument document, Deadline deadline) {
        boolean all =
                !opensLazily() && missingProject(server, document, deadline).isEmpty();
        return _ -> all;
    }

    /** See {@link LanguageServerProcess#opensLazily}. */
    default boolean opensLazily() {
        return false;
    }

    /** See {@link LanguageServerProcess#renamesLessThanItFinds}. */
    default boolean renamesLessThanItFinds() {
        return false;
    }

    /** Whether it declined a rename, with these words, only because so many files would change. */
    default boolean refusedForSize(String words) {
        return false;
    }

    /** Whether the diagnostics of every file reflect an edit of these that is not saved. */
    default boolean checksUnsaved(Collection<Path> edited) {
        return true;
    }

    default Optional<BulkOpening> bulkOpening(LanguageServerProcess server) {
        return Optional.empty();
    }

    /** As {@link #pull}, but it may leave out hints. */
    default CompletableFuture<List<Diagnostic>> pullProblems(LanguageServerProcess server, OpenDocument document) {
        return pull(server, document);
    }

    /** Whether {@link #pull} works although the server does not say so. */
    default boolean alwaysPulls() {
        return false;
    }

    /** Whether it stays silent when a file's diagnostics are the same as before. */
    default boolean publishesOnlyChanges() {
        return false;
    }

    /** Whether each result of a check names its version, so that a publication without one is none. */
    default boolean numbersPublications() {
        return false;
    }

    /** Fails on a report without items, which must not pass for a clean one. */
    default CompletableFuture<List<Diagnostic>> pull(LanguageServerProcess server, OpenDocument document) {
        return report(server, document)
                .thenApply(
                        report -> List.of(server.fromJson(report.path("items").asArray(), Diagnostic[].class)));
    }

    static CompletableFuture<JsonNode> report(LanguageServerProcess server, OpenDocument document) {
        return server.connection.sendUntyped("textDocument/diagnostic", new DocumentDiagnosticParams(document.id()));
    }

    /** The edit inside a command that the server expects its client to carry out. */
    default Optional<WorkspaceEdit> editIn(Command command, LanguageServerProcess server) {
        return Optional.empty();
    }

    /** By which rule it reads the positions that it is sent. */
    default LineRule linesRead() {
        return LineRule.PROTOCOL;
    }

    default LineRule linesWritten() {
        return linesRead();
    }

    /** Files that it has read for the document, among them any that it does not ask us to watch. */
    default List<Path> filesLoaded(LanguageServerProcess server, OpenDocument document, Deadline deadline) {
        return List.of();
    }

    /** The paths that are the pattern's first group in a file, taken from that file's folder. */
    static Stream<Path> pathsIn(Path file, Pattern pattern) {
        return Failure.tolerating(() -> SourceFile.read(file).text().content()).stream()
                .flatMap(text -> pattern.matcher(text).results())
                .map(match -> match.group(1))
                .distinct()
                .flatMap(name -> Failure.tolerating(() -> WorkspacePath.parse(name)).stream())
                .map(path -> file.resolveSibling(path).normalize());
    }

    /** Folders that it reads from without asking us to watch them. */
    default List<Path> searchedFolders(LanguageServerSpec spec, Path root) {
        return List.of();
    }
}
