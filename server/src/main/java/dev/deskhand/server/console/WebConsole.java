package dev.deskhand.server.console;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.event.EventPublisher;
import dev.deskhand.core.toolbox.Toolbox;
import dev.deskhand.desktop.control.TakeOvers;
import dev.deskhand.desktop.session.DesktopSessions;
import dev.deskhand.server.http.AccessToken;
import dev.deskhand.server.http.HttpRoutes;
import dev.deskhand.server.timeline.CallTimeline;
import dev.deskhand.ui.imaging.ImageCodec;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The console of one runtime. Its sessions and take-overs end with the toolbox.
 *
 * @param owner the person, as the caller of the sessions that the console starts
 */
public record WebConsole(
        Toolbox toolbox,
        DesktopSessions sessions,
        ImageCodec imaging,
        EventPublisher events,
        CallTimeline timeline,
        Supplier<List<WatchedPage>> browserPages,
        ConsoleGraphSource graphs,
        Caller owner) {
    private static final String SOCKET = "/console/socket";
    private static final String KEY = "/console/key";

    public void mount(HttpRoutes routes, AccessToken token) {
        var takeOvers = new TakeOvers();
        var publisher = new ConsoleStatePublisher(this, takeOvers);
        var actions = new ConsoleActions(this, takeOvers, publisher);
        var tickets = new ConsoleTickets(owner.folders(), token);
        ConsoleAssets.mount(routes);
        routes.post(KEY, exchange -> exchange.sendJson(200, Map.of("key", tickets.key)));
        routes.alsoAdmitting(KEY, offered -> tickets.isKey(offered) || tickets.redeem(offered));
        routes.webSocket(SOCKET, (_, response, _) -> {
            // Compressing a JPEG once for each viewer would cost more than making it.
            response.setExtensions(List.of());
            return new ConsoleWebSocket(sender -> new ConsoleConnection(sender, this, publisher, actions));
        });
        routes.alsoAdmitting(SOCKET, tickets::isKey);
    }
}
