package dev.deskhand.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.server.hosts.HostConnection;

/** Answers one line of a host in this process, so that policy and hooks hold while the shared runtime does not answer. */
final class StandaloneHook {
    private StandaloneHook() {}

    static byte[] answer(String host, Caller caller, byte[] line) {
        try (AssembledProduct product = AssembledProduct.forProcess()) {
            HostConnection connection = HostConnection.open(
                    host, caller, product.toolbox(), product.agentParts().dispatcher(), _ -> {});
            return connection.receive(new String(line, UTF_8)).join();
        }
    }
}
