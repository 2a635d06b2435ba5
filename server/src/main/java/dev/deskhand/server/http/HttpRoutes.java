package dev.deskhand.server.http;

import dev.deskhand.core.failure.Code;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.eclipse.jetty.websocket.server.WebSocketCreator;

/** What a listener serves. It is filled before the listener starts, and all of it stands behind the guard. */
public final class HttpRoutes {
    final Map<String, WebSocketCreator> webSockets = new HashMap<>();
    private final Map<String, Map<String, HttpRoute>> byPath = new HashMap<>();
    private final Map<String, Predicate<String>> otherSecrets = new HashMap<>();
    private final Set<String> selfGuarded = new HashSet<>();
    private final Set<String> assets = new HashSet<>();

    /** A path that ends in {@code /*} takes any one last segment; see {@link RouteExchange#lastSegment}. */
    public HttpRoutes on(String method, String path, HttpRoute route) {
        byPath.computeIfAbsent(path, _ -> new TreeMap<>()).put(method, route);
        return this;
    }

    public HttpRoutes get(String path, HttpRoute route) {
        return on("GET", path, route);
    }

    public HttpRoutes post(String path, HttpRoute route) {
        return on("POST", path, route);
    }

    /** A file that ships with Deskhand and holds nothing of the user's. A browser fetches it before it has the token. */
    public HttpRoutes asset(String path, HttpRoute route) {
        assets.add(path);
        return get(path, route);
    }

    public HttpRoutes webSocket(String path, WebSocketCreator creator) {
        webSockets.put(path, creator);
        return this;
    }

    /** A WebSocket that asks for the token itself, as its protocol prescribes. Host and Origin are still checked. */
    public HttpRoutes selfGuardedWebSocket(String path, WebSocketCreator creator) {
        selfGuarded.add(path);
        return webSocket(path, creator);
    }

    /** Opens one path to secrets other than the token. They are offered in the same ways. */
    public HttpRoutes alsoAdmitting(String path, Predicate<String> secrets) {
        otherSecrets.put(path, secrets);
        return this;
    }

    boolean admits(String path, String secret) {
        return otherSecrets.getOrDefault(path, _ -> false).test(secret);
    }

    /** Whether the request needs no secret: it is for an asset, or for a WebSocket that asks for the token itself. */
    boolean isOpen(RouteExchange exchange) {
        boolean plainGet =
                exchange.method().equals("GET") && exchange.header("Upgrade").isEmpty();
        return (plainGet && assets.contains(declared(exchange.path()))) || selfGuarded.contains(exchange.path());
    }

    void serve(RouteExchange exchange) throws IOException {
        Map<String, HttpRoute> methods = byPath.get(declared(exchange.path()));
        if (methods == null) {
            throw new HttpError(404, Code.NOT_SUPPORTED, "nothing is served at this path", "see /openapi.json");
        }
        HttpRoute route = methods.get(exchange.method());
        if (route == null) {
            String allowed = String.join(", ", methods.keySet());
            exchange.withHeader("Allow", allowed);
            throw new HttpError(405, Code.NOT_SUPPORTED, "this path does not take that method", "use " + allowed);
        }
        route.serve(exchange);
    }

    private String declared(String path) {
        return byPath.containsKey(path) ? path : path.substring(0, path.lastIndexOf('/') + 1) + "*";
    }
}
