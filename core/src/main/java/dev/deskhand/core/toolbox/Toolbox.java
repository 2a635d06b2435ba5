package dev.deskhand.core.toolbox;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.tool.Interceptor;
import dev.deskhand.core.tool.ToolFamily;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.LoggerFactory;

/** Every family of tools in this process, and the callers connected to them. */
public final class Toolbox implements AutoCloseable {
    private final List<ToolFamily> families;
    final List<Interceptor> interceptors;
    final InterceptorChain chain;
    private final Set<ToolConnection> connections = ConcurrentHashMap.newKeySet();

    /** The interceptors run in their order, before the arguments are checked. */
    public Toolbox(List<ToolFamily> families, List<Interceptor> interceptors) {
        this(families, interceptors, List.of());
    }

    /** The {@code inner} ones run within {@link ToolFamily#around}, so a family completes their answers as its own. */
    public Toolbox(List<ToolFamily> families, List<Interceptor> interceptors, List<Interceptor> inner) {
        this.families = List.copyOf(families);
        this.interceptors = List.copyOf(interceptors);
        var owners = new HashMap<String, ToolFamily>();
        families.forEach(family -> family.tools().forEach(tool -> owners.put(tool.name(), family)));
        Interceptor own =
                (call, rest) -> requireNonNull(owners.get(call.tool().name())).around(call, rest);
        var steps = new ArrayList<>(interceptors);
        steps.add(own);
        steps.addAll(inner);
        chain = new InterceptorChain(steps);
    }

    public List<ToolFamily> families() {
        return families;
    }

    /**
     * Admits a caller. Its gates are decided now and hold for this connection. What it owns ends with the last
     * connection that has its id.
     */
    public ToolConnection connect(Caller caller) {
        var connection = new ToolConnection(this, caller);
        connections.add(connection);
        return connection;
    }

    public long callerCount() {
        return connections.stream().map(one -> one.caller().id()).distinct().count();
    }

    void left(ToolConnection connection) {
        connections.remove(connection);
        String id = connection.caller().id();
        if (connections.stream().noneMatch(other -> other.caller().id().equals(id))) {
            families.forEach(family -> guarded(() -> family.release(connection.caller())));
        }
    }

    /** Cancels every call, waits briefly for them to let go of keys and buttons, and ends what the families own. */
    @Override
    public void close() {
        connections.forEach(ToolConnection::cancelAll);
        connections.forEach(ToolConnection::close);
        families.forEach(family -> guarded(family::close));
    }

    private static void guarded(Runnable cleanUp) {
        try {
            cleanUp.run();
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(Toolbox.class).warn("A clean-up failed", e);
        }
    }
}
