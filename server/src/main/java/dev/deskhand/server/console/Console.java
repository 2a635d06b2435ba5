package dev.deskhand.server.console;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.event.EventPublisher;
import dev.deskhand.core.toolbox.Toolbox;
import dev.deskhand.desktop.control.TakeOvers;
import dev.deskhand.desktop.session.DesktopSessions;
import dev.deskhand.server.http.Routes;
import dev.deskhand.server.http.Token;
import dev.deskhand.server.timeline.Timeline;
import dev.deskhand.ui.imaging.ImageCodec;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The console of one runtime. Its sessions and take-overs end with the toolbox. */
public final class Console {
    private static final String SOCKET = "/console/socket";
    private static final String KEY = "/console/key";

    /**
     * What the console shows and works.
     *
     * @param owner the person, as the caller of the sessions that the console starts
     */
    public record Parts(
            Toolbox toolbox,
            DesktopSessions sessions,
            ImageCodec imaging,
            EventPublisher events,
            Timeline timeline,
            Supplier<List<BrowserPage>> browserPages,
            GraphDesk graphs,
            Caller owner) {}

    private final Parts parts;
    private final TakeOvers takeOvers = new TakeOvers();
    private final Board board;
    private final Controls controls;

    public Console(Parts parts) {
        this.parts = parts;
        board = new Board(parts, takeOvers);
        controls = new Controls(parts, takeOvers);
    }

    public void mount(Routes routes, Token token) {
        var passes = new Passes(parts.owner().folders(), token);
        Page.mount(routes);
        routes.post(KEY, exchange -> exchange.sendJson(200, Map.of("key", passes.key())));
        routes.alsoAdmitting(KEY, offered -> passes.isKey(offered) || passes.redeem(offered));
        routes.webSocket(SOCKET, (_, response, _) -> {
            // Compressing a JPEG once for each viewer would cost more than making it.
            response.setExtensions(List.of());
            return new Socket(line -> new Visit(line, parts, board, controls));
        });
        routes.alsoAdmitting(SOCKET, passes::isKey);
    }
}
