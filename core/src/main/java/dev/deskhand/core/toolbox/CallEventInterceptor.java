package dev.deskhand.core.toolbox;

import dev.deskhand.core.event.EventPublisher;
import dev.deskhand.core.event.RuntimeEvent;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Interceptor;
import dev.deskhand.core.tool.Result;
import java.util.LinkedHashMap;

/** Announces each finished call. The event names no argument and no part of the reply, so it holds no typed text. */
public record CallEventInterceptor(EventPublisher events) implements Interceptor {
    public static final String TYPE = "call-finished";

    @Override
    public Result intercept(Call call, Chain chain) {
        long startNanos = System.nanoTime();
        Result result = chain.proceed(call);
        var payload = new LinkedHashMap<String, Object>();
        payload.put("tool", call.tool().name());
        payload.put(
                "outcome", result.failure().map(why -> why.code().wireName()).orElse("ok"));
        payload.put("duration_ms", Math.round((System.nanoTime() - startNanos) / 1e3) / 1e3);
        if (result.metadata().get("session_id") instanceof String session) {
            payload.put("session_id", session);
        }
        payload.put("timestamp", System.currentTimeMillis());
        events.publish(new RuntimeEvent(TYPE, call.caller().id(), payload));
        return result;
    }
}
