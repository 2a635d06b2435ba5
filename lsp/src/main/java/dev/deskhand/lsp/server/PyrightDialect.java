package dev.deskhand.lsp.server;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.catalogue.PythonEnvironments;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Pyright. It lists the project's files in the background, and only its log tells when it has. */
final class PyrightDialect implements LspDialect {
    private static final String LISTING = "listing source files";
    private static final Pattern LISTED = Pattern.compile("Found \\d+ source files?|No source files found\\.");
    private static final Set<String> CONFIGURATION = Set.of("pyrightconfig.json", "pyproject.toml", "pyvenv.cfg");

    private @Nullable PyrightCoverage coverage;

    @Override
    public LanguageServerSpec adapt(LanguageServerSpec spec, Path root, Environment environment, Path folder)
            throws IOException {
        return PythonEnvironments.configure(spec, root, environment, folder);
    }

    @Override
    public List<Path> searchedFolders(LanguageServerSpec spec, Path root) {
        return PythonEnvironments.editableFolders(spec);
    }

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

    /** It renames only in the files that the project includes. */
    @Override
    public boolean renamesLessThanItFinds() {
        return true;
    }

    @Override
    public boolean opensLazily() {
        return true;
    }

    /** It reloads these on a timer, and answers by the old rules, or from the old packages, until then. */
    @Override
    public boolean readsOnlyAtStart(Path file) {
        String name = String.valueOf(file.getFileName());
        return CONFIGURATION.contains(name)
                || (requireNonNull(file.getParent()).endsWith("site-packages") && !name.equals("__pycache__"));
    }

    @Override
    public synchronized Optional<CheckGap> gap(
            LanguageServerProcess server, OpenDocument document, List<Diagnostic> found, Deadline deadline) {
        if (coverage == null) {
            coverage = new PyrightCoverage(server.root, server.settings);
        }
        return coverage.gap(document);
    }
}
