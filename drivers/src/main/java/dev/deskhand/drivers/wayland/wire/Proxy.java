package dev.deskhand.drivers.wayland.wire;

import java.util.function.Consumer;

/** An object in the compositor. Arguments are integers, strings, proxies and descriptors. */
public record Proxy(Compositor compositor, int id) {
    /** Stands among the arguments for the object that a request creates. */
    public enum Fresh {
        ID
    }

    /** Queues a request, which leaves with the next {@link Compositor#sync} or {@link Compositor#flush}. */
    public void send(int opcode, Object... arguments) {
        compositor.enqueue(id, opcode, 0, arguments);
    }

    /** Queues a request that creates an object. The listener runs on the connection's thread and must not block. */
    public Proxy create(int opcode, Consumer<Event> listener, Object... arguments) {
        return compositor.create(id, opcode, listener, arguments);
    }

    /** Sends the request that ends this object, which must not be used afterwards. */
    public void destroy(int opcode) {
        send(opcode);
        compositor.forget(id);
        compositor.flush();
    }
}
