package dev.deskhand.core.flow;

import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.ToolTraits;
import java.util.List;
import java.util.function.Function;

/** Turns one family's calls into steps, for one recording. It is used by one call at a time. */
public interface StepRecorder {
    /**
     * The traits of the tool that starts its family's sessions. It is given the calls of every recorded tool that works
     * on the same surface, and a recording starts and ends in the same place in line.
     */
    ToolTraits starter();

    /**
     * Looks at what a call is about to act on.
     *
     * @return gives the steps, once the call has succeeded
     */
    Function<Result, List<FlowStep>> prepare(Call call);

    /** Checks of what its last step brought about. */
    default List<FlowStep> closing(Call call) {
        return List.of();
    }

    /** The steps of the caller's last goal run, if that reached its goal. */
    default List<FlowStep> lastRun(Call call) {
        return List.of();
    }
}
