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
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** The interceptors in their order, ending at the tool. Each step sees what follows it as a result, never a throw. */
final class InterceptorChain implements Interceptor.Chain {
    /** No reply is longer, whatever a tool's own {@code max_chars} allows. */
    static final int MAX_TEXT_CHARS = 2_000_000;

    private final List<Interceptor> steps;

    InterceptorChain(List<Interceptor> interceptors) {
        steps = Stream.concat(interceptors.stream(), Stream.<Interceptor>of((call, _) -> invoke(call.tool(), call)))
                .toList();
    }

    @Override
    public Result proceed(Call call) {
        Result result = from(0, call);
        return result.withText(Texts.wellFormed(Texts.cut(result.text(), MAX_TEXT_CHARS)));
    }

    private Result from(int step, Call call) {
        try {
            return steps.get(step).intercept(call, next -> from(step + 1, next));
        } catch (Failure failure) {
            return Result.of(failure);
        } catch (RuntimeException | Error bug) {
            LoggerFactory.getLogger(InterceptorChain.class)
                    .error("{} failed unexpectedly", call.tool().name(), bug);
            return Result.of(new Failure(
                    Code.INTERNAL_ERROR,
                    call.tool().name() + " met a fault in Deskhand ("
                            + bug.getClass().getSimpleName() + ")",
                    "check the state before repeating it; the details are in Deskhand's log"));
        }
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
