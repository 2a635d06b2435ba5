package dev.deskhand.drivers.linux.wayland.wire;

import java.util.function.Consumer;

/** An object in the compositor. Arguments are integers, strings, proxies and descriptors. */
public record WaylandProxy(WaylandConnection compositor, int id) {
    /** Stands among the arguments for the object that a request creates. */
    public enum Fresh {
        ID
    }

    /** Queues a request, which leaves with the next {@link WaylandConnection#sync} or {@link WaylandConnection#flush}. */
    public void send(int opcode, Object... arguments) {
        compositor.enqueue(id, opcode, 0, arguments);
    }

    /** Queues a request that creates an object. The listener runs on the connection's thread and must not block. */
    public WaylandProxy create(int opcode, Consumer<WaylandEvent> listener, Object... arguments) {
        return compositor.create(id, opcode, listener, arguments);
    }

    /** The same for an object whose events are of no interest. */
    public WaylandProxy createUnheard(int opcode, Object... arguments) {
        return create(opcode, _ -> {}, arguments);
    }

    /** Sends the request that ends this object, which must not be used afterwards. */
    public void destroy(int opcode) {
        send(opcode);
        compositor.forget(id);
        compositor.flush();
    }
}
