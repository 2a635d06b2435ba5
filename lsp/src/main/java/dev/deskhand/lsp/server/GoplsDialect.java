package dev.deskhand.lsp.server;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.disk.WorkspaceFiles;
import dev.deskhand.lsp.source.LineRule;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Diagnostic;

/** gopls. It holds each request until it can answer in full, and uses progress for lasting notices too. */
final class GoplsDialect implements LspDialect {
    private static final Pattern LOCAL_MODULE = Pattern.compile("(?m)(?:=>|^use|^)\\s*\"?((?:\\.\\.|/[^/])[^\\s\"]*)");

    @Override
    public String options(WorkspaceFiles disk) {
        return """
                {"pullDiagnostics": true, "semanticTokens": true,
                 "hints": {"parameterNames": true, "assignVariableTypes": true, "rangeVariableTypes": true}}
                """;
    }

    @Override
    public void started(ServerActivity activity) {
        activity.expect(ServerActivity.EXPECTED, "starting", ServerReadiness.CHECKED, Duration.ofSeconds(1));
    }

    @Override
    public void onProgressBegin(String token, String title, ServerActivity activity) {
        if (title.equals("Setting up workspace")) {
            activity.begin(token, title, ServerReadiness.LOADED);
            activity.end(ServerActivity.EXPECTED);
        }
    }

    @Override
    public boolean handlesFileEvents() {
        return true;
    }

    @Override
    public boolean reads(Path file) {
        return Set.of("mod", "sum", "work").contains(LanguageServerSpec.extensionOf(file));
    }

    @Override
    public Optional<CheckGap> gap(
            LanguageServerProcess server, OpenDocument document, List<Diagnostic> found, Deadline deadline) {
        return CheckGap.mentioned(found, "No packages found") || CheckGap.mentioned(found, "is ignored by your gopls")
                ? CheckGap.nothing("it is in no package of this build")
                : Optional.empty();
    }

    @Override
    public LineRule linesRead() {
        return LineRule.LINE_FEED;
    }

    /** The local modules that `replace` and `use` name. */
    @Override
    public List<Path> searchedFolders(LanguageServerSpec spec, Path root) {
        return Stream.of("go.mod", "go.work")
                .flatMap(name -> LspDialect.pathsIn(root.resolve(name), LOCAL_MODULE))
                .toList();
    }
}
