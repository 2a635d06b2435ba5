package dev.deskhand.app.cli;

import dev.deskhand.app.product.Product;
import dev.deskhand.app.runtime.SharedRuntime;
import dev.deskhand.server.http.Access;
import dev.deskhand.server.http.Token;
import java.net.InetAddress;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Run the shared runtime: MCP and REST over HTTP.")
final class ServeCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(names = "--port", paramLabel = "N", description = "The port; 0 takes any free one. Default: 7410.")
    private int port = 7410;

    ServeCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        var access = new Access(InetAddress.getLoopbackAddress(), port, Set.of(), Token.of(terminal.environment()));
        try (Product product = Product.forProcess();
                var runtime = new SharedRuntime(product, terminal.caller("http"), access)) {
            terminal.text().println("Deskhand is serving at " + runtime.url());
            new CompletableFuture<>().join();
        }
        return 0;
    }
}
