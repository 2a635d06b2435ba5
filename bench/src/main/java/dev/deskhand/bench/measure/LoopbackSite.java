package dev.deskhand.bench.measure;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.function.BiFunction;

/** A web site on loopback. */
public final class LoopbackSite implements AutoCloseable {
    /** An answer, with the one header that says what it is. */
    public record Page(int status, String header, String value, String body) {
        public Page(String header, String value, String body) {
            this(200, header, value, body);
        }

        public static Page html(String body) {
            return new Page("Content-Type", "text/html; charset=utf-8", body);
        }

        public static Page download(String name, String body) {
            return new Page("Content-Disposition", "attachment; filename=" + name, body);
        }
    }

    private final HttpServer server;

    /** The function is given a request's address and body. */
    public LoopbackSite(BiFunction<URI, String, Page> pages) {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", exchange -> {
            try (exchange) {
                Page page = pages.apply(
                        exchange.getRequestURI(),
                        new String(exchange.getRequestBody().readAllBytes(), UTF_8));
                byte[] body = page.body().getBytes(UTF_8);
                exchange.getResponseHeaders().add(page.header(), page.value());
                exchange.sendResponseHeaders(page.status(), body.length);
                exchange.getResponseBody().write(body);
            }
        });
        server.start();
    }

    public String url(String path) {
        return "http://127.0.0.1:" + server.getAddress().getPort() + path;
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
