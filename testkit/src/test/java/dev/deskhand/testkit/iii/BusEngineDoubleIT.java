package dev.deskhand.testkit.iii;

import static dev.deskhand.testkit.iii.BusEngineDouble.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** Two real clients show that the double speaks the protocol as they do. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class BusEngineDoubleIT {
    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    private final BusEngineDouble engine = new BusEngineDouble(scratch);
    private final IiiSdkClient server = engine.client("server");
    private final IiiSdkClient caller = engine.client("caller");

    @AfterEach
    void nothingThatTheClientsSentWasDropped() {
        assertThat(caller.call("double::dropped", "{}")).isEmpty();
    }

    @Test
    void aCallCarriesItsCallerAndItsResultOrCode() {
        server.serve("probe::echo", data -> data);
        server.serve("probe::null", _ -> JsonNodeFactory.instance.nullNode());
        server.serve("probe::plain", _ -> {
            throw new IllegalStateException("boom");
        });
        server.serve("probe::coded", _ -> {
            throw new IiiSdkClient.Refusal("busy", "later");
        });
        JsonNode echo = caller.call("probe::echo", "{a: 1, _caller_worker_id: 'forged'}");
        assertThat(echo.path("a").asInt()).isEqualTo(1);
        assertThat(echo.path("_caller_worker_id").asString()).hasSize(36);
        assertThat(caller.call("probe::null", "{}").isMissingNode()).isTrue();
        assertThat(caller.error("probe::plain", "{}")).isEqualTo("invocation_failed: boom");
        assertThat(caller.error("probe::coded", "{}")).isEqualTo("busy: later");
        assertThat(caller.error("probe::none", "{}")).startsWith("function_not_found");
    }

    @Test
    void aVoidCallArrives() {
        var heard = new CopyOnWriteArrayList<JsonNode>();
        server.serve("probe::hear", data -> {
            heard.add(data.path("n"));
            return data;
        });
        caller.tell("probe::hear", TestArguments.of("{n: 7}"));
        patiently().untilAsserted(() -> assertThat(heard).containsExactly(TestArguments.of("7")));
    }

    @Test
    void aBindingIsParkedThenAcceptedOrRefusedAndCanBeWithdrawn() {
        var seen = new CopyOnWriteArrayList<JsonNode>();
        IiiSdkClient.Subscription early = caller.subscribe("probe::tick", TestArguments.of("{n: 1}"), () -> {});
        caller.awaitState(early, "parked");
        server.provide("probe::tick", binding -> {
            seen.add(binding);
            assertThat(binding.at("/config/bad").isMissingNode()).isTrue();
        });
        caller.awaitState(early, "live");
        caller.awaitState(
                caller.subscribe("probe::tick", TestArguments.of("{bad: true}"), () -> {}),
                "refused: trigger_registration_failed");
        early.withdraw().run();
        patiently()
                .untilAsserted(() -> assertThat(seen.getLast().path("withdrawn"))
                        .isEqualTo(seen.getFirst().path("id")));
    }

    @Test
    void aClientThatIsCutOffFailsItsOpenCallsAndComesBackWithItsFunctionsAndBindings() {
        var bindings = new AtomicInteger();
        var entered = new CompletableFuture<Boolean>();
        try (IiiSdkClient flaky = engine.client("flaky")) {
            flaky.provide("probe::tock", _ -> bindings.incrementAndGet());
            flaky.serve("probe::hang", _ -> {
                entered.complete(true);
                return new CompletableFuture<JsonNode>().join();
            });
            caller.listen("probe::tock", "{}");
            var open = caller.begin("probe::hang", "{}");
            entered.join();
            caller.call("double::cut", "{name: 'flaky'}");
            assertThat(open.join().at("/error/code").asString()).isEqualTo("invocation_stopped");
            caller.awaitFunction("probe::hang");
            patiently().until(() -> bindings.get() == 2);
        }
    }
}
