package dev.deskhand.browser.tools;

import dev.deskhand.core.tool.CallOrdering;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.core.tool.ToolTraits;
import java.time.Duration;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** The kinds of browser tool. A tool's kind decides its place in line, the emergency stop, and how flows treat it. */
enum PageTraits implements ToolTraits {
    /** Waits for no other call, and touches no page. */
    STATUS,
    /** Only looks, and leaves nothing in a flow. */
    READ,
    WAIT,
    /** Acts on an open page. */
    ACTION,
    DRAG,
    TYPE,
    /** Acts through other tools, whose calls are recorded in its place. */
    COMPOSITE,
    /** Opens or chooses a page, unless it only lists them. */
    OPEN,
    CLOSE,
    DIALOG,
    /** Changes what becomes of requests, with or without a page. */
    ROUTE,
    COOKIES;

    private static final String ALL = "browser";
    private static final String ACTS = "browser-acts";

    /** Calls keep their order. An answer to a dialog follows only those that a dialog cuts short. */
    private static final CallOrdering IN_ORDER = new CallOrdering(Set.of(ALL), Set.of(ALL, ACTS));

    private static final CallOrdering WAITING = CallOrdering.holding(ALL);
    private static final CallOrdering ANSWERING = new CallOrdering(Set.of(ACTS), Set.of(ALL, ACTS));

    /** Starting the browser does not count against a call's own time limit. */
    private static final Duration TO_START = Duration.ofSeconds(45);

    @Override
    public <A extends Record> Tool<A> tool(
            String name, Tool.Effect effect, String description, Class<A> arguments, Tool.Handler<A> handler) {
        return ToolTraits.super
                .tool(name, effect, description, arguments, handler)
                .allowing(TO_START);
    }

    @Override
    public Surface surface() {
        return Surface.PAGE;
    }

    @Override
    public CallOrdering ordering(JsonNode arguments) {
        return switch (this) {
            case STATUS -> CallOrdering.NONE;
            case WAIT -> WAITING;
            case DIALOG -> ANSWERING;
            default -> IN_ORDER;
        };
    }

    @Override
    public boolean pausable(JsonNode arguments) {
        return recorded() && this != WAIT;
    }

    @Override
    public boolean recorded() {
        return this != STATUS && this != READ;
    }

    @Override
    public Replay replay(JsonNode arguments) {
        return this == WAIT || this == DRAG || arguments.has("target") ? Replay.TIMED : Replay.PLAIN;
    }
}
