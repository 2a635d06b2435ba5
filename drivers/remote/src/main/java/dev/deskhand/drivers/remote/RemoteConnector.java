package dev.deskhand.drivers.remote;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.storage.TlsFiles;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.websocket.WebSocketClient;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.DesktopDrivers;
import dev.deskhand.desktop.driver.EndpointConnector;
import dev.deskhand.desktop.session.ComputerSettings;
import dev.deskhand.desktop.session.EndpointUrl;
import dev.deskhand.desktop.session.RemoteSettings;
import dev.deskhand.desktop.wire.ExecutorProtocol;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.time.Duration;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** Opens the desktops behind a WebSocket: Deskhand's executor, or cua's server. */
public final class RemoteConnector implements EndpointConnector {
    /** The desktop at an endpoint, in the dialect that answers there. */
    @Override
    public Desktop open(DesktopDrivers.Request.Remote request, Caller caller, LiveConfig config, Deadline deadline) {
        ComputerSettings settings = config.section(ComputerSettings.SECTION);
        EndpointUrl url = EndpointUrl.parse(request.endpoint());
        RemoteSettings trust = settings.remote();
        SSLContext tls = trust.certificateFor(url)
                .map(file -> TlsFiles.certificates(
                        caller.folders().resolve(caller.folders().config(), file)))
                .map(RemoteConnector::trusting)
                .orElse(null);
        var address = new ExecutorAddress(
                url.toString(),
                limit -> WebSocketClient.connect(url.uri(), tls, ExecutorProtocol.MAX_MESSAGE_BYTES, limit),
                trust.tokenFor(url).orElse(null),
                trust.containerFor(url),
                Duration.ofMillis(settings.connectTimeoutMs()));
        ExecutorSocket socket = ExecutorSocket.open(address, deadline);
        return socket.hello().isPresent()
                ? new ExecutorDesktop(address, socket)
                : new CuaDesktop(address, socket, request.os());
    }

    /** The executor of a sandbox that we started. */
    public static ExecutorDesktop openGuest(
            String label, ExecutorAddress.Dialer tunnel, String token, Duration connectLimit, Deadline deadline) {
        var address = new ExecutorAddress(label, tunnel, token, "", connectLimit);
        ExecutorSocket socket = ExecutorSocket.open(address, deadline);
        if (socket.hello().isEmpty()) {
            socket.drop("it was refused");
            throw new Failure(
                    Code.SANDBOX_FAILED,
                    "the executor in " + label + " is not this Deskhand's kind",
                    "rebuild the image");
        }
        return new ExecutorDesktop(address, socket);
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
