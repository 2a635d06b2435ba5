package dev.deskhand.acceptance.runtime;

import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.core.toolbox.Toolbox;
import dev.deskhand.server.callers.DetachedCallers;
import dev.deskhand.server.callers.HttpCallers;
import dev.deskhand.server.http.AccessToken;
import dev.deskhand.server.http.HttpListener;
import dev.deskhand.server.http.HttpRoutes;
import dev.deskhand.server.http.ListenerAccess;
import dev.deskhand.server.mcp.McpHttpTransport;
import dev.deskhand.server.rest.ToolRoutes;
import dev.deskhand.testkit.ScratchUser;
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

    final ScratchUser scratch = new ScratchUser();
    final FixtureTools fixtures = new FixtureTools();
    private final AssembledProduct product = new AssembledProduct();
    private final Toolbox toolbox = new Toolbox(
            Stream.concat(Stream.of(fixtures), product.toolbox().families().stream())
                    .toList(),
            List.of());
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    final HttpListener listener;

    FixtureServer() {
        var token = new AccessToken(TOKEN, true);
        var callers =
                new HttpCallers(new DetachedCallers(toolbox, _ -> false, System::nanoTime), scratch.caller("http"));
        var routes = new HttpRoutes();
        new ToolRoutes(callers, "1").mount(routes);
        new McpHttpTransport(callers, token, "1").mount(routes);
        listener = new HttpListener(new ListenerAccess(InetAddress.getLoopbackAddress(), 0, Set.of(), token), routes);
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
