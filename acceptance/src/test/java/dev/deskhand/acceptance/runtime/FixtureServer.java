package dev.deskhand.acceptance.runtime;

import dev.deskhand.app.product.Product;
import dev.deskhand.core.toolbox.Toolbox;
import dev.deskhand.server.callers.Callers;
import dev.deskhand.server.callers.HttpCallers;
import dev.deskhand.server.http.Access;
import dev.deskhand.server.http.Listener;
import dev.deskhand.server.http.Routes;
import dev.deskhand.server.http.Token;
import dev.deskhand.server.mcp.HttpTransport;
import dev.deskhand.server.rest.ToolRoutes;
import dev.deskhand.testkit.Scratch;
import java.net.InetAddress;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The real listener and transports in this process, over the product's tools and the fixtures. */
final class FixtureServer implements AutoCloseable {
    static final String TOKEN = "fixture-token";

    final Scratch scratch = new Scratch();
    final Fixtures fixtures = new Fixtures();
    private final Product product = new Product();
    private final Toolbox toolbox = new Toolbox(
            Stream.concat(Stream.of(fixtures), product.toolbox().families().stream())
                    .toList(),
            List.of());
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    final Listener listener;

    FixtureServer() {
        var token = new Token(TOKEN, true);
        var callers = new HttpCallers(new Callers(toolbox, _ -> false, System::nanoTime), scratch.caller("http"));
        var routes = new Routes();
        new ToolRoutes(callers, "1").mount(routes);
        new HttpTransport(callers, token, "1").mount(routes);
        listener = new Listener(new Access(InetAddress.getLoopbackAddress(), 0, Set.of(), token), routes);
    }

    CompletableFuture<HttpResponse<String>> begin(String method, String path, String body, String... headers) {
        var request = HttpRequest.newBuilder(listener.url().resolve(path))
                .header("Authorization", "Bearer " + TOKEN)
                .method(method, HttpRequest.BodyPublishers.ofString(body));
        return http.sendAsync(
                (headers.length == 0 ? request : request.headers(headers)).build(),
                HttpResponse.BodyHandlers.ofString());
    }

    HttpResponse<String> post(String path, String body, String... headers) {
        return begin("POST", path, body, headers).join();
    }

    @Override
    public void close() {
        http.shutdownNow();
        listener.close();
        toolbox.close();
        product.close();
        scratch.close();
    }
}
