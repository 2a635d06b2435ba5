package dev.deskhand.app.runtime;

import dev.deskhand.app.product.Product;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.server.callers.Callers;
import dev.deskhand.server.callers.HttpCallers;
import dev.deskhand.server.console.Console;
import dev.deskhand.server.http.Routes;
import dev.deskhand.server.http.Token;
import dev.deskhand.server.mcp.HttpTransport;
import dev.deskhand.server.rest.EventFeed;
import dev.deskhand.server.rest.Metrics;
import dev.deskhand.server.rest.ToolRoutes;
import dev.deskhand.server.timeline.Timeline;

/** Everything that the runtime serves over HTTP. */
final class HttpFace {
    private final Product product;
    private final Timeline timeline;
    private final Callers callers;
    private final Metrics metrics;

    /** It counts calls from now on, since relays are served before HTTP is. */
    HttpFace(Product product, Timeline timeline, Callers callers) {
        this.product = product;
        this.timeline = timeline;
        this.callers = callers;
        metrics = new Metrics(
                product.events(),
                product.toolbox()::callerCount,
                () -> product.sessions().all().size());
    }

    /** {@code plain} is the caller that a request is when it brings only the token. */
    Routes routes(Caller plain, Token token) {
        var senders = new HttpCallers(callers, plain);
        var routes =
                new Routes().get("/v1/events", new EventFeed(product.events())).get("/metrics", metrics);
        new ToolRoutes(senders, Installation.version()).mount(routes);
        new HttpTransport(senders, token, Installation.version()).mount(routes);
        console(plain).mount(routes, token);
        return routes;
    }

    private Console console(Caller plain) {
        Caller person = Caller.of("console", plain.folders().run(), plain.environment())
                .sandboxOnly(plain.sandboxOnly())
                .over(Caller.Attachment.DETACHED);
        return new Console(new Console.Parts(
                product.toolbox(),
                product.sessions(),
                product.imaging(),
                product.events(),
                timeline,
                product::browserPages,
                product.codexParts().desk(person),
                person));
    }
}
