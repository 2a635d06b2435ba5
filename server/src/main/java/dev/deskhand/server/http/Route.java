package dev.deskhand.server.http;

import java.io.IOException;

/** Answers a request, on a virtual thread of its own. A {@link Refusal} or a {@code Failure} becomes an error reply. */
public interface Route {
    void serve(Exchange exchange) throws IOException;
}
