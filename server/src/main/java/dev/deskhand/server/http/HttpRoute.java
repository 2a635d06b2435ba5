package dev.deskhand.server.http;

import java.io.IOException;

/** Answers a request, on a virtual thread of its own. A {@link HttpError} or a {@code Failure} becomes an error reply. */
public interface HttpRoute {
    void serve(RouteExchange exchange) throws IOException;
}
