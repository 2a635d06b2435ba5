package dev.deskhand.desktop.judge;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;
import org.jspecify.annotations.Nullable;

/** Decides a run's next step. */
public interface GoalJudge {
    /** A choice that the question offers, or a failure that says why there is none. */
    JudgeDecision decide(JudgeQuestion question, Deadline deadline);

    /** The configured endpoint, else the client's own model, else a judge that says how to get one. */
    static GoalJudge of(@Nullable JudgeSettings settings, Call call) {
        if (settings != null) {
            return new ModelJudge(new JudgeEndpoint(settings, call.caller().environment()));
        }
        return call.client().sampler().<GoalJudge>map(ModelJudge::new).orElse((_, _) -> {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    "no judge is configured, and the client offers no sampling",
                    "act on the tree yourself, or ask the user to set computer.judge");
        });
    }
}
