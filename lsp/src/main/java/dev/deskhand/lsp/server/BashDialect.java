package dev.deskhand.lsp.server;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.lsp.source.LineRule;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.Diagnostic;

/** bash-language-server. It reads the workspace's scripts in the background, and only its log tells when it has. */
final class BashDialect implements LspDialect {
    private static final String READING = "reading the workspace's scripts";
    private static final Pattern DONE = Pattern.compile("BackgroundAnalysis: (Completed|skipping|stopped|failed)");

    private volatile boolean lacksLinter;

    @Override
    public void started(ServerActivity activity) {
        // Until it has its settings it does not even parse an open file, and answers as if that were empty.
        activity.expect(READING, READING, ServerReadiness.LOADED, Duration.ofSeconds(30));
    }

    @Override
    public void onLog(String line, ServerActivity activity) {
        if (line.contains("ShellCheck: disabling linting")) {
            lacksLinter = true;
        } else if (DONE.matcher(line).find()) {
            activity.end(READING);
        }
    }

    @Override
    public Optional<CheckGap> gap(
            LanguageServerProcess server, OpenDocument document, List<Diagnostic> found, Deadline deadline) {
        if (document.path().toString().endsWith(".zsh")) {
            return CheckGap.nothing("ShellCheck does not know zsh");
        }
        return lacksLinter ? CheckGap.nothing("shellcheck is not installed") : Optional.empty();
    }

    @Override
    public LineRule linesRead() {
        return LineRule.LINE_FEED;
    }
}
