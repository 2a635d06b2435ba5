package dev.deskhand.iii.bus;

import static dev.deskhand.testkit.iii.BusEngineDouble.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.iii.BusEngineDouble;
import dev.deskhand.testkit.iii.IiiSdkClient;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class BusClientIT {
    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    private final BusEngineDouble engine = new BusEngineDouble(scratch);
    private final IiiSdkClient client = engine.client("client");

    private BusClient connected(String identity, Duration silence) {
        var bus = new BusClient(engine.url(), (ObjectNode) TestArguments.of(identity), silence);
        bus.connect();
        return bus;
    }

    private static JsonNode call(BusClient bus, FunctionAddress to, TraceContext trace) {
        return bus.call(to, Json.object(), trace, Deadline.after(Duration.ofSeconds(60)));
    }

    @Test
    void aSilentEngineIsLeftAndTheNameIsTakenBackWithoutRepeatingACall() {
        var calls = new AtomicInteger();
        client.serve("probe::count", _ -> Json.tree(calls.incrementAndGet()));
        try (BusClient bus = connected("{name: 'quiet'}", Duration.ofSeconds(3))) {
            assertThat(call(bus, bus.inOwnNamespace("probe::count"), TraceContext.NONE)
                            .asInt())
                    .isOne();
            client.call("double::deafen", "{name: 'quiet'}");
            assertThatThrownBy(() -> call(bus, bus.inOwnNamespace("probe::count"), TraceContext.NONE))
                    .hasMessageContaining("was lost during the call");
            assertThat(call(bus, bus.inOwnNamespace("probe::count"), TraceContext.NONE)
                            .asInt())
                    .isEqualTo(2);
            assertThat(bus.ended()).isNotDone();
        }
    }

    @Test
    void aWorkerInANamespaceCallsItsNeighboursThereAndPassesTheTraceOn() {
        try (BusClient bus = connected("{name: 'inner', namespace: 'team'}", BusClient.SILENCE)) {
            bus.registrations()
                    .function(
                            Json.object().put("id", "probe::trace"),
                            (_, trace) -> Json.tree(
                                    trace.parent() + " " + trace.member("k").orElse("")));
            client.awaitFunction("probe::trace");
            assertThat(call(bus, bus.inOwnNamespace("probe::trace"), new TraceContext("00-ab", "j=1, k=v;p"))
                            .asString())
                    .isEqualTo("00-ab v");
            assertThat(client.error("probe::trace", "{}")).startsWith("function_not_found");
        }
    }

    @Test
    void aFaultInAHandlerIsAnsweredWithoutItsTraceAndLargeMessagesTravelWhole() {
        try (BusClient bus = connected("{name: 'faulty'}", BusClient.SILENCE)) {
            bus.registrations().function(Json.object().put("id", "probe::echo"), (data, _) -> data.required("text"));
            client.awaitFunction("probe::echo");
            assertThat(client.error("probe::echo", "{}"))
                    .isEqualTo("invocation_failed: handler error: a fault in Deskhand; the details are in its log");
            String text = "😀é".repeat(500_000);
            assertThat(client.call("probe::echo", "{text: %s}", text).asString().equals(text))
                    .isTrue();
            client.call(
                    "double::send",
                    "{name: 'faulty', text: %s}",
                    "{\"type\":\"error\",\"error\":{\"code\":\"FORBIDDEN\",\"message\":\"no\"}}");
            patiently().until(bus.ended()::isDone);
            assertThat(bus.ended().join().reason()).contains("FORBIDDEN");
        }
    }
}
