package dev.deskhand.app.cli;

import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.app.runtime.Installation;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.session.EndpointUrl;
import dev.deskhand.server.executor.DesktopExecutor;
import dev.deskhand.server.executor.ServedDesktop;
import dev.deskhand.server.http.AccessToken;
import dev.deskhand.server.http.HttpListener;
import dev.deskhand.server.http.ListenerAccess;
import dev.deskhand.server.http.ListenerTls;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description =
                "Serve this machine's desktop to remote sessions, at /ws on port " + ExecutorCommand.DEFAULT_PORT + ".")
final class ExecutorCommand extends Subcommand {
    static final int DEFAULT_PORT = 8000;
    private static final Duration TICK = Duration.ofMillis(500);

    @Mixin
    private ListenOptions listening = new ListenOptions();

    @Option(
            names = "--tls-cert",
            paramLabel = "FILE",
            description = "Its certificate chain, as PEM. A wider --host needs it.")
    private @Nullable Path certificate;

    @Option(names = "--tls-key", paramLabel = "FILE", description = "The certificate's key, as PEM.")
    private @Nullable Path key;

    @Option(names = "--token-sha256", paramLabel = "HEX", description = "Admit the token with this digest instead.")
    private @Nullable String digest;

    @Option(names = "--exit-when-alone", paramLabel = "SECONDS", description = "End after this long without a client.")
    private @Nullable Integer aloneLimit;

    @Override
    public Integer call() {
        ListenerAccess access = listening.access(DEFAULT_PORT, terminal.environment());
        AccessToken token = access.token();
        Optional<ListenerTls> tls = tls(access);
        if (digest != null && !digest.matches("\\p{XDigit}{64}")) {
            throw Failure.invalid("--token-sha256 is not 64 hexadecimal digits", "give what sha256sum prints");
        }
        var product = new AssembledProduct();
        var served = new ServedDesktop(
                product.sessions(), product.imaging(), terminal.caller("executor"), Installation.version());
        var executor = new DesktopExecutor(
                served, digest != null ? HexFormat.of().parseHex(digest) : DesktopExecutor.digestOf(token.secret()));
        Runtime.getRuntime()
                .addShutdownHook(Thread.ofPlatform().name("shutdown").unstarted(() -> {
                    executor.close();
                    product.close();
                }));
        String desktop = served.desktop(Deadline.after(Duration.ofSeconds(30)))
                .describe()
                .identity();
        try (var listener = new HttpListener(access, executor.routes(), tls)) {
            PrintStream out = terminal.text();
            out.println("Deskhand is serving desktop " + desktop + " at "
                    + EndpointUrl.parse(listener.url().toString()));
            if (digest == null) {
                out.println("  Token  in " + token.source(terminal.homes()));
            }
            while (aloneLimit == null || executor.alone().toSeconds() < aloneLimit) {
                Deadline.pause(TICK);
            }
        }
        return 0;
    }

    private Optional<ListenerTls> tls(ListenerAccess access) {
        if (certificate != null && key != null) {
            return Optional.of(new ListenerTls(certificate, key));
        } else if (certificate != null || key != null) {
            throw Failure.invalid("--tls-cert and --tls-key go together", "give both");
        } else if (!access.address().isLoopbackAddress()) {
            throw new Failure(
                    Code.POLICY_DENIED,
                    "the token, the screen and all that is typed would cross the network unencrypted",
                    "add --tls-cert and --tls-key, or leave --host out and use an SSH tunnel");
        }
        return Optional.empty();
    }
}
