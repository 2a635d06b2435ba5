package dev.deskhand.desktop.control;

import dev.deskhand.core.tool.CallOrdering;
import dev.deskhand.core.tool.ToolTraits;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** The kinds of desktop tool. A tool's kind decides its place in line, the emergency stop, and how flows treat it. */
public enum DesktopTraits implements ToolTraits {
    /** Only looks, and leaves nothing in a flow. */
    READ,
    /** Looks for elements, which a flow keeps as a check. */
    FIND,
    /** Works one element. */
    ELEMENT,
    GOAL_RUN,
    CLICK,
    /** Does something else at one point. */
    POINT,
    DRAG,
    TYPE,
    KEY,
    /** Acts if it is given text, and else only looks. */
    CLIPBOARD,
    /** Changes the window that it names. */
    WINDOW,
    /** Acts, with arguments that hold on any day. */
    LAUNCH,
    /** Is no input, but takes up what earlier input did and is needed by later input. */
    FILES,
    /** Is no input, and keeps later input back until what it waits for has come. */
    WAIT,
    START,
    STOP;

    private static final String SESSIONS = "computer.sessions";
    private static final String INPUT = "computer.input";
    private static final String READS = "computer.reads";

    /** Reads wait only for an earlier start or stop. */
    private static final CallOrdering READING = new CallOrdering(Set.of(SESSIONS), Set.of(READS));

    private static final CallOrdering ACTING = new CallOrdering(Set.of(SESSIONS, INPUT), Set.of(INPUT));
    private static final CallOrdering AFTER_ACTING = new CallOrdering(Set.of(SESSIONS, INPUT), Set.of(INPUT, READS));

    /** A start or stop changes where later calls go, so it waits until earlier calls have found their session. */
    private static final CallOrdering SWITCHING = new CallOrdering(Set.of(SESSIONS, INPUT, READS), Set.of(SESSIONS));

    @Override
    public Surface surface() {
        return Surface.DESKTOP;
    }

    @Override
    public CallOrdering ordering(JsonNode arguments) {
        return switch (this) {
            case READ, FIND -> READING;
            case CLIPBOARD -> arguments.hasNonNull("text") ? ACTING : READING;
            case ELEMENT, GOAL_RUN, CLICK, POINT, DRAG, TYPE, KEY, WINDOW, LAUNCH -> ACTING;
            case FILES, WAIT -> AFTER_ACTING;
            case START, STOP -> SWITCHING;
        };
    }

    @Override
    public boolean pausable(JsonNode arguments) {
        return ordering(arguments).equals(ACTING) && !arguments.path("dry_run").asBoolean(false);
    }

    @Override
    public boolean recorded() {
        return this != READ;
    }

    @Override
    public Replay replay(JsonNode arguments) {
        return this == FIND || this == GOAL_RUN ? Replay.NEVER : this == START ? Replay.STARTS_SESSION : Replay.PLAIN;
    }
}
