package dev.deskhand.core.websocket;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.core.time.Deadline;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.concurrent.Executors;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebSocketTlsIT {
    private static final String PASSWORD = "for-the-test";

    @ParameterizedTest
    @CsvSource({"ip:127.0.0.1, it answers HTTP 404", "dns:other.invalid, No subject alternative names matching"})
    void aTrustedCertificateMustAlsoNameTheHost(String name, String outcome, @TempDir Path folder) throws Exception {
        SSLContext tls = trustingItself(name, folder.resolve("keys.p12"));
        try (var threads = Executors.newVirtualThreadPerTaskExecutor();
                var server = tls.getServerSocketFactory()
                        .createServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
            var _ = threads.submit(() -> {
                try (Socket peer = server.accept()) {
                    peer.getOutputStream().write("HTTP/1.1 404 Not Found\r\n\r\n".getBytes(UTF_8));
                    return peer.getInputStream().readAllBytes();
                }
            });
            var address = URI.create("wss://127.0.0.1:" + server.getLocalPort());
            assertThatThrownBy(() -> WebSocketClient.connect(address, tls, 1, Deadline.after(Duration.ofMinutes(1))))
                    .hasMessageContaining(outcome);
        }
    }

    private static SSLContext trustingItself(String name, Path file) throws Exception {
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        Process making = new ProcessBuilder(
                        keytool,
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=test",
                        "-ext",
                        "san=" + name,
                        "-storepass",
                        PASSWORD,
                        "-keystore",
                        file.toString())
                .start();
        assertThat(making.waitFor()).isZero();
        var store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
        var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, PASSWORD.toCharArray());
        var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        var context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        return context;
    }
}
