package dev.deskhand.app.cli;

import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.core.storage.OutputFolders;
import dev.deskhand.core.toolbox.ToolConnection;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Boot a sandbox desktop, edit a file in a real editor, check it, and leave a picture.")
final class DemoCommand extends Subcommand {
    @Option(names = "--out", paramLabel = "DIR", description = "Where demo.png goes (default: .deskhand/out).")
    private @Nullable Path out;

    @Option(
            names = {"--yes", "-y"},
            description = "Install what is missing without asking.")
    @SuppressWarnings("UnusedVariable") // The launcher acts on it, before Java starts.
    private boolean yes;

    @Override
    public Integer call() {
        Path folder = out != null
                ? terminal.directory().resolve(out)
                : new OutputFolders(OutputFolders.DEFAULT_CAP_BYTES).folder(terminal.directory(), "");
        try (AssembledProduct product = AssembledProduct.forProcess()) {
            ToolConnection connection =
                    product.toolbox().connect(terminal.caller("demo").sandboxOnly(true));
            Path picture = folder.resolve("demo.png").normalize();
            return new DemoScript(connection, terminal.text()).run(picture) ? 0 : 1;
        }
    }
}
