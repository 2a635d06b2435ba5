package dev.deskhand.iii.function;

import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Interceptor;
import dev.deskhand.core.tool.Progress;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;

/**
 * Lets a bus function pass through the toolbox as the tool that does the same thing. It must be the first interceptor:
 * the gates, policy and hooks behind it then see a call of that tool, and the chain ends in the function.
 */
public final class Passage implements Interceptor {
    /** Travels with the call in the place of its client. */
    record Errand(Tool<?> standIn) implements Progress {
        @Override
        public void report(double done, double total, String message) {}
    }

    @Override
    public Result intercept(Call call, Chain chain) {
        return chain.proceed(
                call.client().progress() instanceof Errand errand ? call.withTool(errand.standIn()) : call);
    }
}
