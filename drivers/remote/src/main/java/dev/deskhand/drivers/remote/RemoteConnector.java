package dev.deskhand.drivers.remote;

import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.storage.TlsFiles;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.DesktopDrivers;
import dev.deskhand.desktop.session.ComputerSettings;
import dev.deskhand.desktop.session.EndpointUrl;
import dev.deskhand.desktop.session.RemoteSettings;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** Opens remote desktops. Those that trust the same certificates share one HTTP client, and so one thread. */
public final class RemoteConnector implements AutoCloseable {
    private final Map<List<Certificate>, HttpClient> clients = new ConcurrentHashMap<>();

    /** The desktop at an endpoint, in the dialect that answers there. */
    public Desktop open(
            DesktopDrivers.Request.Remote request, ComputerSettings settings, UserFolders homes, Deadline deadline) {
        EndpointUrl url = EndpointUrl.parse(request.endpoint());
        RemoteSettings trust = settings.remote();
        List<Certificate> trusted = trust.certificateFor(url)
                .map(file -> TlsFiles.certificates(
                        file.startsWith("~/")
                                ? homes.user().resolve(file.substring(2))
                                : homes.config().resolve(file)))
                .orElse(List.of());
        var address = new ExecutorAddress(
                url.toString(),
                url::uri,
                clientTrusting(trusted),
                trust.tokenFor(url).orElse(null),
                trust.containerFor(url),
                Duration.ofMillis(settings.connectTimeoutMs()));
        Socket socket = Socket.open(address, deadline);
        return socket.hello()
                .<Desktop>map(hello -> new ExecutorDesktop(address, socket, hello))
                .orElseGet(() -> new CuaDesktop(address, socket, request.os()));
    }

    /** The executor of a sandbox that we started, through tunnels that end on loopback. */
    public ExecutorDesktop openGuest(
            String label, Supplier<URI> tunnel, String token, Duration connectLimit, Deadline deadline) {
        var address = new ExecutorAddress(label, tunnel, clientTrusting(List.of()), token, "", connectLimit);
        Socket socket = Socket.open(address, deadline);
        if (socket.hello().isEmpty()) {
            socket.drop("it was refused");
            throw new Failure(
                    Code.SANDBOX_FAILED,
                    "the executor in " + label + " is not this Deskhand's kind",
                    "rebuild the image");
        }
        return new ExecutorDesktop(address, socket, socket.hello().get());
    }

    @Override
    public void close() {
        clients.values().forEach(HttpClient::shutdownNow);
    }

    /** With none, the system's authorities. Our listeners never block, so they run on the client's own thread. */
    private HttpClient clientTrusting(List<Certificate> certificates) {
        return clients.computeIfAbsent(certificates, _ -> {
            HttpClient.Builder builder =
                    HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).executor(Runnable::run);
            return (certificates.isEmpty() ? builder : builder.sslContext(trusting(certificates))).build();
        });
    }

    private static SSLContext trusting(List<Certificate> certificates) {
        try {
            var store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            for (Certificate certificate : certificates) {
                store.setCertificateEntry("trusted" + store.size(), certificate);
            }
            var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(store);
            var context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException(e);
        }
    }
}
