package dev.deskhand.app.cli;

import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.app.runtime.Installation;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.iii.BusWorker;
import dev.deskhand.iii.bus.BusClient;
import dev.deskhand.iii.page.ConsolePageAssets;
import dev.deskhand.iii.settings.BusSettings;
import dev.deskhand.server.console.WebConsole;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Run the computer worker on an iii bus.")
final class IiiCommand extends Subcommand {
    @Option(
            names = "--url",
            paramLabel = "URL",
            description = "The engine. Default: III_URL, else " + BusClient.DEFAULT_URL + ".")
    private @Nullable String url;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "YAML settings, stored only if the bus has none yet.")
    private @Nullable Path config;

    @Option(names = "--manifest", description = "Print the worker's manifest and exit.")
    private boolean manifest;

    @Option(
            names = "--tools",
            paramLabel = "LIST",
            description = "Allow only the functions that amount to these tools.")
    private String tools = "";

    @Option(names = "--sandbox", description = "Refuse the real desktop.")
    private boolean sandbox;

    @Option(names = "--role", paramLabel = "ID", description = "Hold the bus's callers to this role's tool policy.")
    private @Nullable String role;

    @Override
    public Integer call() {
        if (manifest) {
            terminal.text().println(BusWorker.manifest(Installation.version()).toPrettyString());
            return 0;
        }
        var worker = new BusWorker(url, terminal.environment(), seed(), Installation.version());
        var product = new AssembledProduct(List.of(), worker::adding);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> worker.stop(product::close), "shutdown"));
        ToolConnection connection = product.toolbox()
                .connect(new CallerLimits(tools, role, sandbox)
                        .on(terminal.caller("iii"))
                        .over(Caller.Attachment.BROKERED));
        connection.catalogue().warnings().forEach(terminal::warn);
        var services = new BusWorker.Services(connection, product.sessions(), product.events(), product.imaging());
        terminal.text()
                .println("Deskhand is the computer worker at "
                        + worker.start(services, ConsolePageAssets.around(WebConsole.class)));
        Failure cause = worker.awaitEnd();
        if (cause.code() != Code.CANCELLED) {
            throw cause;
        }
        return 0;
    }

    private BusSettings seed() {
        try {
            return config == null
                    ? BusSettings.defaults()
                    : BusSettings.ofFile(terminal.directory().resolve(config));
        } catch (Failure failure) {
            terminal.warn(config + " is ignored: " + failure.reason() + "; " + failure.nextStep());
            return BusSettings.defaults();
        }
    }
}
