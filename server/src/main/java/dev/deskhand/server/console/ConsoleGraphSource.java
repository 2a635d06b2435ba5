package dev.deskhand.server.console;

import dev.deskhand.core.schema.Arg;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** The graphs of workers that the console draws, and the way to decide their approvals. */
public interface ConsoleGraphSource {
    /**
     * The person's answer to one request.
     *
     * @param shown the request's text as the page showed it
     */
    record Decision(
            @Arg(max = 4096, verbatim = true) String workspace,
            @Arg(max = 128) String graphId,
            @Arg(max = 128) String nodeId,
            @Arg(max = 256) String attemptId,
            @Arg(max = 4096, verbatim = true) String shown,
            @Arg boolean approve) {}

    /** Those that run or have just ended, each in the form that {@code graph.js} describes. It never throws. */
    List<JsonNode> current();

    /** Throws a failure if the request is no longer open as it was shown, or is not the person's to decide. */
    void decide(Decision decision);
}
