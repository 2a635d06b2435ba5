package dev.deskhand.lsp.server;

import com.google.gson.JsonElement;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.regex.Pattern;

/** Pyright. It lists the project's files in the background, and only its log tells when it has. */
final class PyrightDialect implements Dialect {
    private static final String LISTING = "listing source files";
    private static final Pattern LISTED = Pattern.compile("Found \\d+ source files?|No source files found\\.");
    private static final Set<String> CONFIGURATION = Set.of("pyrightconfig.json", "pyproject.toml");

    @Override
    public void started(Activity activity) {
        activity.foresee(LISTING, LISTING, Need.LOADED, Duration.ofMinutes(1));
    }

    @Override
    public void began(String token, String title, Activity activity) {}

    @Override
    public void heard(String method, JsonElement params, Activity activity) {
        if (method.equals("window/logMessage")
                && LISTED.matcher(JsonPath.text(params, "message")).matches()) {
            activity.end(LISTING);
        }
    }

    /** It reloads these on a timer, and answers by the old rules until then. */
    @Override
    public boolean readsOnlyAtStart(Path file) {
        return CONFIGURATION.contains(String.valueOf(file.getFileName()));
    }
}
