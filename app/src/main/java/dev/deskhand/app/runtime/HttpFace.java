package dev.deskhand.app.runtime;

import dev.deskhand.app.product.Product;
import dev.deskhand.server.callers.HttpCallers;
import dev.deskhand.server.http.Routes;
import dev.deskhand.server.http.Token;
import dev.deskhand.server.mcp.HttpTransport;
import dev.deskhand.server.rest.EventFeed;
import dev.deskhand.server.rest.ToolRoutes;

/** Everything that the runtime serves over HTTP. */
final class HttpFace {
    private HttpFace() {}

    static Routes routes(Product product, HttpCallers callers, Token token) {
        var routes = new Routes();
        new ToolRoutes(callers, Product.version()).mount(routes);
        new HttpTransport(callers, token, Product.version()).mount(routes);
        routes.get("/v1/events", new EventFeed(product.events()));
        return routes;
    }
}
