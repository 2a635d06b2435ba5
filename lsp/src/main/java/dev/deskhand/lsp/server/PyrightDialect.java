package dev.deskhand.lsp.server;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.regex.Pattern;

/** Pyright. It lists the project's files in the background, and only its log tells when it has. */
final class PyrightDialect implements LspDialect {
    private static final String LISTING = "listing source files";
    private static final Pattern LISTED = Pattern.compile("Found \\d+ source files?|No source files found\\.");
    private static final Set<String> CONFIGURATION = Set.of("pyrightconfig.json", "pyproject.toml");

    @Override
    public void started(ServerActivity activity) {
        activity.expect(LISTING, LISTING, ServerReadiness.LOADED, Duration.ofMinutes(1));
    }

    @Override
    public void onProgressBegin(String token, String title, ServerActivity activity) {}

    @Override
    public void onLog(String line, ServerActivity activity) {
        if (LISTED.matcher(line).matches()) {
            activity.end(LISTING);
        }
    }

    /** It reloads these on a timer, and answers by the old rules until then. */
    @Override
    public boolean readsOnlyAtStart(Path file) {
        return CONFIGURATION.contains(String.valueOf(file.getFileName()));
    }
}
