package dev.deskhand.lsp.server;

import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.disk.WorkspaceFiles;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;

/** gopls. It holds each request until it can answer in full, and uses progress for lasting notices too. */
final class GoplsDialect implements LspDialect {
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
}
