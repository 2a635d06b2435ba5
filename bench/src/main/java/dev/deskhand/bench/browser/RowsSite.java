package dev.deskhand.bench.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Serves tables whose rows each have a text, a link, an input and a button, and starts the contenders. */
final class RowsSite implements AutoCloseable {
    private final HttpServer server;

    RowsSite() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/rows/", exchange -> {
            try (exchange) {
                int count = Integer.parseInt(exchange.getRequestURI().getPath().substring("/rows/".length()));
                String rows =
                        IntStream.rangeClosed(1, count).mapToObj(RowsSite::row).collect(Collectors.joining());
                byte[] body = page(rows).getBytes(UTF_8);
                exchange.getResponseHeaders().add("Content-Type", "text/html; charset=utf-8");
                exchange.sendResponseHeaders(200, body.length);
                exchange.getResponseBody().write(body);
            }
        });
        server.start();
    }

    private static String page(String rows) {
        return """
            <!doctype html><title>Rows</title><h1>Rows</h1><div id=said>Nothing saved</div>
            <div style="position:relative"><button id=covered>Covered</button>
            <div id=banner style="position:absolute;inset:0;background:#ccc">Cookie banner</div></div>
            <table>%s</table>
            <script>let saves = 0; function save(row) { said.textContent = `Saved row ${row}, ${++saves} in all` }</script>""".formatted(rows);
    }

    private static String row(int number) {
        return ("<tr><td>Item %1$d<td><a href=/item/%1$d>Open %1$d</a>"
                        + "<td><input aria-label='Note %1$d'><td><button onclick='save(%1$d)'>Save %1$d</button>")
                .formatted(number);
    }

    String url(int rows) {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/rows/" + rows;
    }

    static String chromium(Scratch scratch) {
        return scratch.environment().program("chromium").orElseThrow().toString();
    }

    static McpProcess deskhand(Scratch scratch) {
        scratch.configure("browser: {executable: " + chromium(scratch) + "}");
        return McpProcess.deskhand(scratch, scratch.environment());
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
