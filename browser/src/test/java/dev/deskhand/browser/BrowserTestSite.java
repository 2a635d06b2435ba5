package dev.deskhand.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** A web server on loopback. The same pages are a second site under the name {@code localhost}. */
final class BrowserTestSite implements AutoCloseable {
    private record Answer(int status, Map<String, String> headers, byte[] body, CompletableFuture<?> release) {}

    private final HttpServer server;
    private final Map<String, Answer> answers = new ConcurrentHashMap<>();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final AtomicInteger pages = new AtomicInteger();

    BrowserTestSite() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        server.createContext("/", this::answer);
        server.start();
    }

    String origin() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    static String crossSite(String url) {
        return url.replace("127.0.0.1", "localhost");
    }

    String page(String html) {
        return slowPage(html, CompletableFuture.completedFuture(true));
    }

    /** A page that is sent only once the future completes. */
    String slowPage(String html, CompletableFuture<?> release) {
        byte[] body = ("<!doctype html><meta charset=utf-8>" + html).getBytes(UTF_8);
        return put(new Answer(200, Map.of("Content-Type", "text/html"), body, release));
    }

    String serve(int status, Map<String, String> headers, String body) {
        return put(new Answer(status, headers, body.getBytes(UTF_8), CompletableFuture.completedFuture(true)));
    }

    String redirect(String to) {
        return serve(302, Map.of("Location", to), "");
    }

    /** Each request's URI, followed by its cookies. */
    List<String> requests() {
        return requests;
    }

    private String put(Answer answer) {
        String path = "/p" + pages.incrementAndGet();
        answers.put(path, answer);
        return origin() + path;
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            requests.add(exchange.getRequestURI() + " "
                    + exchange.getRequestHeaders().getFirst("Cookie"));
            Answer answer = answers.get(exchange.getRequestURI().getPath());
            if (answer == null) {
                exchange.sendResponseHeaders(404, -1);
                return;
            }
            answer.release.join();
            answer.headers.forEach(exchange.getResponseHeaders()::add);
            exchange.sendResponseHeaders(answer.status, answer.body.length == 0 ? -1 : answer.body.length);
            exchange.getResponseBody().write(answer.body);
        }
    }

    @Override
    public void close() {
        answers.values().forEach(answer -> answer.release.cancel(false));
        server.stop(0);
    }
}
