package dev.deskhand.codex.graph;

import dev.deskhand.codex.plan.GraphDeclaration;
import java.util.List;

/** Runs attempts, with the authority of the call that declared or retried the graph. */
public interface WorkerLauncher {
    /** One accepted upstream result. */
    record Input(String from, OutcomeSubmission result) {}

    record Assignment(
            String graph, String attempt, GraphDeclaration.Node node, List<Input> inputs, String credential) {}

    /** Takes what becomes of one attempt. Each method stores it before it returns. */
    interface Report {
        /** Tells whether the attempt is still wanted. */
        boolean threadStarted(String threadId);

        void turnStarted(String turnId);

        /** Waits while an approval is open. */
        SubmissionReceipt submit(OutcomeSubmission submission);

        /**
         * Called once, last.
         *
         * @param detail the last answer of a completed turn, else the cause
         */
        void ended(WorkerEnding ending, String detail);
    }

    interface Worker {
        /** Asks for the turn to end, now or as soon as it has an id. It does not block, and repeats do nothing. */
        void interrupt();
    }

    /** Returns at once, and reports from another thread. */
    Worker launch(Assignment assignment, Report report);
}
