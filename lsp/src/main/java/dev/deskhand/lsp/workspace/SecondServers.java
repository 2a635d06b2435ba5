package dev.deskhand.lsp.workspace;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.catalogue.ProjectPrograms;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The servers that add their diagnostics and fixes to those of a file's own, as Ruff does beside pyright. */
public final class SecondServers {
    private record Found(List<LanguageServerSpec> usable, List<String> unusable) {}

    private final LspCall lsp;
    /** By folder and extension, which decide. */
    private final Map<Path, Found> found = new HashMap<>();

    public SecondServers(LspCall lsp) {
        this.lsp = lsp;
    }

    /** Those that can run. {@code unusable} hears why any other cannot. */
    public List<LanguageServerSpec> of(Path file, Consumer<String> unusable) {
        Found servers =
                found.computeIfAbsent(file.resolveSibling("a." + LanguageServerSpec.extensionOf(file)), this::find);
        servers.unusable().forEach(unusable);
        return servers.usable();
    }

    private Found find(Path file) {
        var servers = new Found(new ArrayList<>(), new ArrayList<>());
        for (LanguageServerSpec spec : lsp.known().beside(file, lsp.root())) {
            try {
                servers.usable().add(spec.find(lsp.caller()).isPresent() ? spec : projectsOwn(spec, file));
            } catch (Failure failure) {
                servers.unusable().add(failure.reason() + "; " + failure.nextStep());
            }
        }
        return servers;
    }

    private LanguageServerSpec projectsOwn(LanguageServerSpec spec, Path file) {
        var command = new ArrayList<>(spec.command());
        Path program = new ProjectPrograms(lsp.caller(), lsp.root())
                .require(spec.program(), file, "the project also lints with");
        command.set(0, program.toString());
        return spec.running(command);
    }
}
