package dev.deskhand.lsp.server;

import dev.deskhand.lsp.catalogue.ServerSpec;
import dev.deskhand.lsp.disk.Disk;
import java.nio.file.Path;
import java.time.Duration;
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
    public void started(Activity activity) {
        activity.foresee(Activity.FORESEEN, "starting", Need.CHECKED, Duration.ofSeconds(1));
    }

    @Override
    public void began(String token, String title, Activity activity) {
        if (title.equals("Setting up workspace")) {
            activity.begin(token, title, Need.LOADED);
            activity.end(Activity.FORESEEN);
        }
    }

    @Override
    public boolean heedsFileEvents() {
        return true;
    }

    @Override
    public boolean reads(Path file) {
        return Set.of("mod", "sum", "work").contains(ServerSpec.extensionOf(file));
    }
}
