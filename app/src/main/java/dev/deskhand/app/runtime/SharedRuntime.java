package dev.deskhand.app.runtime;

import dev.deskhand.app.product.Product;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.server.callers.Callers;
import dev.deskhand.server.callers.HttpCallers;
import dev.deskhand.server.http.Access;
import dev.deskhand.server.http.Listener;
import java.net.URI;

/** The runtime while it serves. */
public final class SharedRuntime implements AutoCloseable {
    private final Listener listener;

    /** HTTP callers get the workspace, environment and limits of {@code plain}. */
    public SharedRuntime(Product product, Caller plain, Access access) {
        var callers = new Callers(product.toolbox(), _ -> true, System::nanoTime);
        listener = new Listener(access, HttpFace.routes(product, new HttpCallers(callers, plain), access.token()));
    }

    public URI url() {
        return listener.url();
    }

    @Override
    public void close() {
        listener.close();
    }
}
