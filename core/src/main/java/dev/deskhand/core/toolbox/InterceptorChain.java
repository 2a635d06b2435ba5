package dev.deskhand.core.toolbox;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Interceptor;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import java.util.List;
import org.slf4j.LoggerFactory;

/** The interceptors in their order, ending at the tool. Each step sees what follows it as a result, never a throw. */
record InterceptorChain(List<Interceptor> steps) implements Interceptor.Chain {
    /** No reply is longer, whatever a tool's own {@code max_chars} allows. */
    static final int MAX_TEXT_CHARS = 2_000_000;

    @Override
    public Result proceed(Call call) {
        Result result = from(0, call);
        return result.withText(Texts.wellFormed(Texts.cut(result.text(), MAX_TEXT_CHARS)));
    }

    private Result from(int step, Call call) {
        try {
            return step == steps.size()
                    ? invoke(call.tool(), call)
                    : steps.get(step).intercept(call, next -> from(step + 1, next));
        } catch (Failure failure) {
            return Result.of(advisingOnlyWhatExists(failure, call.tool()));
        } catch (RuntimeException | Error bug) {
            String tool = call.tool().name();
            LoggerFactory.getLogger(InterceptorChain.class).error("{} failed unexpectedly", tool, bug);
            return Result.of(new Failure(
                    Code.INTERNAL_ERROR,
                    tool + " met a fault in Deskhand (" + bug.getClass().getSimpleName() + ")",
                    "check the state before repeating it; the details are in Deskhand's log"));
        }
    }

    /** Waits advise a longer time limit without knowing whether their tool lets one be named. */
    private static Failure advisingOnlyWhatExists(Failure failure, Tool<?> tool) {
        return failure.nextStep().contains("timeout_ms")
                        && !tool.schema().schema().path("properties").has("timeout_ms")
                ? failure.reworded(text -> text.replaceFirst(",? or (?:raise|give) timeout_ms[^,;]*", ""))
                : failure;
    }

    /** Arguments, then deadline, then the caller's order, then the tool. */
    private static <A extends Record> Result invoke(Tool<A> tool, Call call) {
        A arguments;
        Deadline deadline;
        try {
            arguments = tool.bind(call.arguments());
            deadline = call.deadline().within(tool.timeLimit(call.arguments()));
            call.turn().await(deadline);
            deadline.checkCancelled();
        } catch (Failure beforeTheTool) {
            throw beforeTheTool.withSent(Failure.Sent.NOTHING);
        }
        return tool.handler().run(arguments, call.withDeadline(deadline));
    }
}
