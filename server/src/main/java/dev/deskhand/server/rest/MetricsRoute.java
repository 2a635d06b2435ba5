package dev.deskhand.server.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.deskhand.agent.recovery.SessionRecovery;
import dev.deskhand.core.event.EventPublisher;
import dev.deskhand.core.event.RuntimeEvent;
import dev.deskhand.core.toolbox.CallEventInterceptor;
import dev.deskhand.server.http.HttpRoute;
import dev.deskhand.server.http.RouteExchange;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** Prometheus metrics, counted from the runtime's events. Labels are tool names and codes, never a caller's words. */
public final class MetricsRoute implements HttpRoute {
    private static final Duration[] BUCKETS = LongStream.of(5, 25, 100, 500, 2_500, 10_000, 60_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

    public MetricsRoute(EventPublisher events, Supplier<Number> callers, Supplier<Number> sessions) {
        new JvmMemoryMetrics().bindTo(registry);
        new UptimeMetrics().bindTo(registry);
        Gauge.builder("deskhand.callers", callers)
                .description("Callers that the runtime knows")
                .register(registry);
        Gauge.builder("deskhand.sessions", sessions)
                .description("Running desktop sessions")
                .register(registry);
        var _ = events.subscribe(this::count);
    }

    @Override
    public void serve(RouteExchange exchange) throws IOException {
        exchange.send(
                200,
                "text/plain; version=0.0.4; charset=utf-8",
                registry.scrape().getBytes(UTF_8));
    }

    private void count(RuntimeEvent event) {
        switch (event.type()) {
            case CallEventInterceptor.TYPE -> countCall(event.payload());
            case SessionRecovery.EVENT -> countRecovery(event.payload());
            default -> {}
        }
    }

    private void countRecovery(Map<String, Object> step) {
        Tags tags =
                Tags.of("category", String.valueOf(step.get("category")), "result", String.valueOf(step.get("result")));
        registry.counter("deskhand.recovery", tags).increment();
    }

    private void countCall(Map<String, Object> call) {
        double millis = ((Number) requireNonNull(call.get("duration_ms"))).doubleValue();
        Timer.builder("deskhand.calls")
                .description("Tool calls, by tool and by outcome: ok, or the failure's code")
                .tags("tool", String.valueOf(call.get("tool")), "outcome", String.valueOf(call.get("outcome")))
                .serviceLevelObjectives(BUCKETS)
                .register(registry)
                .record((long) (millis * 1000), TimeUnit.MICROSECONDS);
    }
}
