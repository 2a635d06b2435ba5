package dev.deskhand.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.deskhand.testkit.ScratchUser;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** A server on loopback that not everyone gets into: it wants a login, has a certificate of its own making, or is a proxy. */
final class GuardedTestSite implements AutoCloseable {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private final HttpServer server;
    private final List<String> requests = new CopyOnWriteArrayList<>();

    private GuardedTestSite(HttpServer server, @Nullable String login, boolean proxy) {
        this.server = server;
        server.createContext("/", exchange -> answer(exchange, login, proxy));
        server.start();
    }

    /** The login is {@code name:password}. */
    static GuardedTestSite wanting(String login) throws IOException {
        return new GuardedTestSite(HttpServer.create(ANY_PORT, 0), login, false);
    }

    /** It answers every request itself and forwards none. */
    static GuardedTestSite proxyWanting(String login) throws IOException {
        return new GuardedTestSite(HttpServer.create(ANY_PORT, 0), login, true);
    }

    static GuardedTestSite selfSigned(ScratchUser user) throws IOException, GeneralSecurityException {
        Path store = user.root().resolve("site.p12");
        if (!Files.exists(store)) {
            String keytool =
                    Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
            user.run(
                    user.environment(),
                    keytool,
                    "-genkeypair",
                    "-keyalg",
                    "EC",
                    "-groupname",
                    "secp256r1",
                    "-dname",
                    "CN=localhost",
                    "-storepass",
                    "storepass",
                    "-keystore",
                    store.toString());
        }
        char[] password = "storepass".toCharArray();
        var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(KeyStore.getInstance(store.toFile(), password), password);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(keys.getKeyManagers(), null, null);
        HttpsServer server = HttpsServer.create(ANY_PORT, 0);
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        return new GuardedTestSite(server, null, false);
    }

    String origin() {
        return (server instanceof HttpsServer ? "https" : "http") + "://127.0.0.1:"
                + server.getAddress().getPort();
    }

    /** Each request's URI, followed by the login that it brought. */
    List<String> requests() {
        return requests;
    }

    private void answer(HttpExchange exchange, @Nullable String login, boolean proxy) throws IOException {
        try (exchange) {
            String header = exchange.getRequestHeaders().getFirst(proxy ? "Proxy-Authorization" : "Authorization");
            String given = header == null
                    ? ""
                    : new String(Base64.getDecoder().decode(header.substring("Basic ".length())), UTF_8);
            requests.add((exchange.getRequestURI() + " " + given).strip());
            boolean admitted = login == null || login.equals(given);
            if (!admitted) {
                exchange.getResponseHeaders()
                        .add(proxy ? "Proxy-Authenticate" : "WWW-Authenticate", "Basic realm=\"Staff\"");
            }
            byte[] body = ("<title>" + (admitted ? "Inside" : "Outside") + "</title>").getBytes(UTF_8);
            exchange.getResponseHeaders().add("Content-Type", "text/html");
            exchange.sendResponseHeaders(admitted ? 200 : proxy ? 407 : 401, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
