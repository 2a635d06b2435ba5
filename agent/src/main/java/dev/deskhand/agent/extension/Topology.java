package dev.deskhand.agent.extension;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Failure;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A named way to connect a graph's agents. */
public interface Topology {
    /** The end of an edge that stands for the graph's owner. */
    String PARENT = "parent";

    /** Work goes from one agent to another; an {@code exit} edge ends the graph. */
    record Edge(String from, String to, @Nullable String label, boolean exit) {}

    /** Throws a {@link Failure} if the topology's module does. */
    List<Edge> expand(List<String> agents, Caller caller);
}
