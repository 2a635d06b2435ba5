package dev.deskhand.app.cli;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.server.http.AccessToken;
import dev.deskhand.server.http.ListenerAccess;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of a command that listens. */
final class ListenOptions {
    @Option(names = "--port", paramLabel = "N", description = "0 takes any free port.")
    private @Nullable Integer port;

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            description = "Default: 127.0.0.1. A wider one needs DESKHAND_TOKEN.")
    private String host = "127.0.0.1";

    @Option(
            names = "--allow-host",
            paramLabel = "NAME",
            description = "Another name by which clients reach it. Can be repeated.")
    private List<String> names = new ArrayList<>();

    boolean namesPort() {
        return port != null;
    }

    ListenerAccess access(int usualPort, Environment environment) {
        return new ListenerAccess(
                ListenerAccess.resolve(host),
                port == null ? usualPort : port,
                Set.copyOf(names),
                AccessToken.of(environment));
    }
}
