package dev.deskhand.lsp.server;

import java.time.Duration;
import java.util.regex.Pattern;

/** bash-language-server. It reads the workspace's scripts in the background, and only its log tells when it has. */
final class BashDialect implements LspDialect {
    private static final String READING = "reading the workspace's scripts";
    private static final Pattern DONE = Pattern.compile("BackgroundAnalysis: (Completed|skipping|stopped|failed)");

    @Override
    public void started(ServerActivity activity) {
        // Until it has its settings it does not even parse an open file, and answers as if that were empty.
        activity.expect(READING, READING, ServerReadiness.LOADED, Duration.ofSeconds(30));
    }

    @Override
    public void onLog(String line, ServerActivity activity) {
        if (DONE.matcher(line).find()) {
            activity.end(READING);
        }
    }
}
