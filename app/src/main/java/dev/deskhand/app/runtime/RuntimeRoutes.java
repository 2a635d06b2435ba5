package dev.deskhand.app.runtime;

import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.server.callers.DetachedCallers;
import dev.deskhand.server.callers.HttpCallers;
import dev.deskhand.server.console.WebConsole;
import dev.deskhand.server.http.AccessToken;
import dev.deskhand.server.http.HttpRoutes;
import dev.deskhand.server.mcp.McpHttpTransport;
import dev.deskhand.server.rest.EventsRoute;
import dev.deskhand.server.rest.MetricsRoute;
import dev.deskhand.server.rest.ToolRoutes;
import dev.deskhand.server.timeline.CallTimeline;

/** Everything that the runtime serves over HTTP. */
final class RuntimeRoutes {
    private final AssembledProduct product;
    private final CallTimeline timeline;
    private final DetachedCallers callers;
    private final MetricsRoute metrics;

    /** It counts calls from now on, since relays are served before HTTP is. */
    RuntimeRoutes(AssembledProduct product, CallTimeline timeline, DetachedCallers callers) {
        this.product = product;
        this.timeline = timeline;
        this.callers = callers;
        metrics = new MetricsRoute(
                product.events(),
                product.toolbox()::callerCount,
                () -> product.sessions().all().size());
    }

    /** {@code plain} is the caller that a request is when it brings only the token. */
    HttpRoutes routes(Caller plain, AccessToken token) {
        var senders = new HttpCallers(callers, plain);
        var routes = new HttpRoutes()
                .get("/v1/events", new EventsRoute(product.events()))
                .get("/metrics", metrics);
        new ToolRoutes(senders, Installation.version()).mount(routes);
        new McpHttpTransport(senders, token, Installation.version()).mount(routes);
        console(plain).mount(routes, token);
        return routes;
    }

    private WebConsole console(Caller plain) {
        Caller person = Caller.of("console", plain.folders().run(), plain.environment())
                .sandboxOnly(plain.sandboxOnly())
                .over(Caller.Attachment.DETACHED);
        return new WebConsole(new WebConsole.Parts(
                product.toolbox(),
                product.sessions(),
                product.imaging(),
                product.events(),
                timeline,
                product::browserPages,
                product.codexParts().graphSource(person),
                person));
    }
}
