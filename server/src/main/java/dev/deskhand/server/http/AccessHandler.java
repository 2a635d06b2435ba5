package dev.deskhand.server.http;

import dev.deskhand.core.failure.Code;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Stands before every route and WebSocket: it keeps out other sites' pages, and whoever lacks the token. */
final class AccessHandler extends Handler.Wrapper {
    private static final Set<String> LOOPBACK = Set.of("localhost", "127.0.0.1", "[::1]");
    private static final String SCHEME = "Bearer ";

    private final ListenerAccess access;
    private final HttpRoutes routes;

    AccessHandler(ListenerAccess access, HttpRoutes routes, Handler guarded) {
        super(guarded);
        this.access = access;
        this.routes = routes;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        response.getHeaders().put("X-Content-Type-Options", "nosniff").put("Cache-Control", "no-store");
        var exchange = new RouteExchange(request, response);
        try {
            check(request, exchange);
        } catch (HttpError refusal) {
            return exchange.answer(_ -> exchange.refuse(refusal), callback);
        }
        return super.handle(request, response, callback);
    }

    private void check(Request request, RouteExchange exchange) {
        String host = exchange.header("Host").orElse("");
        if (!isOurs(parse("http://" + host), request)) {
            throw new HttpError(
                    403,
                    Code.PERMISSION_DENIED,
                    "the Host header does not name this server",
                    "use the address that it printed, or start it with --allow-host");
        }
        if (!request.getHeaders().getValuesList(HttpHeader.ORIGIN).stream()
                .allMatch(origin -> isOwnOrigin(origin, host, request))) {
            throw new HttpError(
                    403,
                    Code.PERMISSION_DENIED,
                    "the request comes from another site's page",
                    "send it without an Origin header");
        }
        Predicate<String> admitted = secret -> access.token().matches(secret) || routes.admits(exchange.path(), secret);
        if (!routes.isOpen(exchange) && offeredToken(exchange).filter(admitted).isEmpty()) {
            exchange.withHeader("WWW-Authenticate", "Bearer realm=\"deskhand\"");
            throw new HttpError(
                    401,
                    Code.PERMISSION_DENIED,
                    "the token is missing or wrong",
                    "send the header Authorization: Bearer TOKEN (`deskhand serve --status` says where it is)");
        }
    }

    /** A page cannot set headers on a WebSocket or an event source, so a GET may bring the token in its query. */
    private static Optional<String> offeredToken(RouteExchange exchange) {
        return exchange.header("Authorization")
                .filter(value -> value.regionMatches(true, 0, SCHEME, 0, SCHEME.length()))
                .map(value -> value.substring(SCHEME.length()).strip())
                .or(() -> exchange.method().equals("GET") ? exchange.query("token") : Optional.empty());
    }

    /** A page on another port of this machine is another site. */
    private boolean isOwnOrigin(String origin, String host, Request request) {
        Optional<URI> page = parse(origin).filter(uri -> "http".equals(uri.getScheme()));
        return origin.equalsIgnoreCase("http://" + host)
                || origin.equalsIgnoreCase("https://" + host)
                || isOurs(page.filter(uri -> uri.getPort() == Request.getLocalPort(request)), request);
    }

    /** Any port will do, so that a tunnel works: it is a name that another site can point at us. */
    private boolean isOurs(Optional<URI> address, Request request) {
        String name = address.map(URI::getHost).orElse("").toLowerCase(Locale.ROOT);
        if (LOOPBACK.contains(name) || access.names().contains(name)) {
            return true;
        }
        try {
            return request.getConnectionMetaData().getLocalSocketAddress() instanceof InetSocketAddress local
                    && InetAddress.ofLiteral(name).equals(local.getAddress());
        } catch (IllegalArgumentException _) {
            return false;
        }
    }

    private static Optional<URI> parse(String address) {
        try {
            return Optional.of(new URI(address)).filter(uri -> uri.getUserInfo() == null);
        } catch (URISyntaxException _) {
            return Optional.empty();
        }
    }
}
