package dev.deskhand.codex.graph;

/** How a worker's run ended. None of these settles a node. */
public enum WorkerEnding {
    COMPLETED,
    FAILED,
    /** Codex confirmed the interruption. */
    INTERRUPTED,
    /** It was stopped before its turn was asked for. */
    NOT_STARTED,
    LAUNCH_FAILED,
    /** The connection went before any terminal event came. */
    UNKNOWN
}
