package dev.deskhand.lsp.server;

import dev.deskhand.lsp.catalogue.ServerSpec;
import dev.deskhand.lsp.disk.Disk;
import java.nio.file.Path;
import java.util.Set;

/** gopls. It holds each request until it can answer in full, and uses progress for lasting notices too. */
final class GoplsDialect implements Dialect {
    @Override
    public String options(Disk disk) {
        return """
                {"pullDiagnostics": true, "semanticTokens": true,
                 "hints": {"parameterNames": true, "assignVariableTypes": true, "rangeVariableTypes": true}}
                """;
    }

    @Override
    public void started(Activity activity) {}

    @Override
    public void began(String token, String title, Activity activity) {}

    @Override
    public boolean heedsFileEvents() {
        return true;
    }

    @Override
    public boolean reads(Path file) {
        return Set.of("mod", "sum", "work").contains(ServerSpec.extensionOf(file));
    }
}
