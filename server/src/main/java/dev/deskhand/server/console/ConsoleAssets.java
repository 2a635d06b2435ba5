package dev.deskhand.server.console;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Code;
import dev.deskhand.server.http.HttpError;
import dev.deskhand.server.http.HttpRoutes;
import dev.deskhand.server.http.RouteExchange;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Pattern;

/** Serves the page's files, under a policy that lets nothing else run, load or frame them. */
final class ConsoleAssets {
    private static final Pattern FILE = Pattern.compile("[a-z-]+\\.(js|css|svg)");
    private static final Map<String, String> TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "svg", "image/svg+xml");
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
            + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
            + " require-trusted-types-for 'script'; trusted-types 'none'";

    private ConsoleAssets() {}

    static void mount(HttpRoutes routes) {
        routes.asset("/", exchange -> send(exchange, "index.html"));
        routes.asset("/console/page/*", exchange -> {
            if (!FILE.matcher(exchange.lastSegment()).matches()) {
                throw missing();
            }
            send(exchange, exchange.lastSegment());
        });
    }

    private static void send(RouteExchange exchange, String name) throws IOException {
        try (InputStream file = ConsoleAssets.class.getResourceAsStream(name)) {
            if (file == null) {
                throw missing();
            }
            exchange.withHeader("Content-Security-Policy", POLICY)
                    .withHeader("Referrer-Policy", "no-referrer")
                    .withHeader("Cross-Origin-Opener-Policy", "same-origin")
                    .send(200, requireNonNull(TYPES.get(name.substring(name.indexOf('.') + 1))), file.readAllBytes());
        }
    }

    private static HttpError missing() {
        return new HttpError(404, Code.FILE_NOT_FOUND, "the console has no such file", "load the console at /");
    }
}
