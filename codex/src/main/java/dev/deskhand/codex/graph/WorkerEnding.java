package dev.deskhand.codex.graph;

import com.fasterxml.jackson.annotation.JsonProperty;

/** How a worker's run ended. None of these settles a node. */
public enum WorkerEnding {
    @JsonProperty("COMPLETED")
    COMPLETED,
    @JsonProperty("FAILED")
    FAILED,
    /** Codex confirmed the interruption. */
    @JsonProperty("INTERRUPTED")
    INTERRUPTED,
    /** It was stopped before its turn was asked for. */
    @JsonProperty("NOT_STARTED")
    NOT_STARTED,
    @JsonProperty("LAUNCH_FAILED")
    LAUNCH_FAILED,
    /** The connection went before any terminal event came. */
    @JsonProperty("UNKNOWN")
    UNKNOWN
}
