package dev.deskhand.core.toolbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.tool.CallClient;
import dev.deskhand.core.tool.CallOrdering;
import dev.deskhand.core.tool.Interceptor;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.core.tool.ToolFamily;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ToolboxTest {
    record Job(
            @Arg(orElse = "-") String name,
            @Arg(min = 1, orElse = "60000") int timeoutMs) {}

    record NoArguments() {}

    @TempDir
    Path root;

    private final List<String> seen = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Boolean> gate = new CompletableFuture<>();

    private final ToolFamily family = new ToolFamily() {
        @Override
        public String name() {
            return "job";
        }

        @Override
        public Optional<String> gateKey() {
            return Optional.of("jobUse");
        }

        @Override
        public List<Tool<?>> tools() {
            return List.of(
                    tool("job_note", (job, _) -> note(job.name())).in(CallOrdering.holding("line")),
                    tool("job_free", (job, _) -> note(job.name())),
                    tool("job_wait", (job, call) -> {
                                note("waiting");
                                call.deadline().await(gate, "waiting for the gate");
                                return note(job.name());
                            })
                            .in(CallOrdering.holding("line")),
                    Tool.of("job_late", Tool.Effect.READS, "", NoArguments.class, (_, call) -> {
                        throw call.deadline().timeout("working");
                    }),
                    tool("job_crash", (_, _) -> {
                        throw new IllegalStateException("secret detail");
                    }));
        }

        @Override
        public void release(Caller caller) {
            seen.add("released");
        }
    };

    @Test
    void aTimeoutAdvisesALongerLimitOnlyWhereOneCanBeNamed() {
        assertThat(connect().call("job_late", Json.object()).text()).endsWith("check the state, then try again.");
        assertThat(connect()
                        .call("job_wait", Json.object().put("timeout_ms", 1))
                        .text())
                .endsWith("or raise timeout_ms.");
    }

    private static Tool<Job> tool(String name, Tool.Handler<Job> handler) {
        return Tool.of(name, Tool.Effect.READS, "", Job.class, handler);
    }

    private Result note(String name) {
        seen.add(name);
        return Result.of(name);
    }

    private ToolConnection connect(Interceptor... interceptors) {
        return new Toolbox(List.of(family), List.of(interceptors))
                .connect(Caller.of("a", root, new Environment(Map.of("HOME", root.toString()))));
    }

    private static CompletableFuture<Result> submit(
            ToolConnection connection, String tool, String name, Cancellation cancellation) {
        return connection.submit(tool, Json.object().put("name", name), cancellation, CallClient.PLAIN);
    }

    @Test
    void callsInALaneRunInTheOrderOfArrival() {
        ToolConnection connection = connect();
        List<String> names = IntStream.range(0, 300).mapToObj(Integer::toString).toList();
        names.stream()
                .map(name -> submit(connection, "job_note", name, new Cancellation()))
                .toList()
                .forEach(CompletableFuture::join);
        assertThat(seen).isEqualTo(names);
    }

    @Test
    void aCancelledCallThatWaitsNeverRunsAndLetsNobodyOvertake() {
        ToolConnection connection = connect();
        var cancellation = new Cancellation();
        var first = submit(connection, "job_wait", "first", new Cancellation());
        var second = submit(connection, "job_note", "second", cancellation);
        var third = submit(connection, "job_note", "third", new Cancellation());
        await().atMost(Duration.ofMinutes(1)).until(() -> seen.contains("waiting"));
        cancellation.cancel();
        assertThat(second.join().metadata()).containsEntry("code", "cancelled").containsEntry("cancelled", true);
        connection.call("job_free", Json.object().put("name", "free"));
        gate.complete(true);
        CompletableFuture.allOf(first, third).join();
        assertThat(seen).containsExactly("waiting", "free", "first", "third");
    }

    @Test
    void aCallThatOutlastsItsLimitSaysWhatItWasDoing() {
        Result result = connect().call("job_wait", Json.object().put("timeout_ms", 20));
        assertThat(result.text()).startsWith("Error: timeout: 20 ms ran out while waiting for the gate; ");
        assertThat(result.metadata()).containsEntry("error", true).containsEntry("timed_out", true);
    }

    @Test
    void aBugBecomesACodedFailureWithoutItsDetails() {
        assertThat(connect().call("job_crash", Json.object()).text())
                .startsWith("Error: internal_error: ")
                .doesNotContain("secret", "\tat ");
    }

    @Test
    void anUnknownToolIsAnsweredWithTheNearestName() {
        assertThat(connect().call("job_not", Json.object()).text()).contains("unknown_tool", "the nearest is job_note");
    }

    @Test
    void interceptorsSeeFailuresAsResultsAndCanAnswerInsteadOfTheTool() {
        ToolConnection connection = connect(
                (call, chain) -> chain.proceed(call).plusLine("seen"),
                (call, chain) -> call.tool().name().equals("job_note") ? Result.of("held") : chain.proceed(call));
        assertThat(connection.call("job_note", Json.object()).text()).isEqualTo("held\nseen");
        assertThat(connection.call("job_free", Json.object().put("nome", 1)).text())
                .contains("invalid_arguments")
                .endsWith("\nseen");
        assertThat(seen).isEmpty();
    }

    @Test
    void aVetoedFamilyIsNotListedAndItsCallsNameTheFile() throws IOException {
        Files.writeString(
                Files.createDirectories(root.resolve(".rolebox")).resolve("config.json"), "{\"jobUse\": false}");
        ToolConnection connection = connect();
        assertThat(connection.catalogue().tools()).isEmpty();
        assertThat(connection.call("job_free", Json.object()).text())
                .contains("policy_denied", ".rolebox/config.json line 1");
        assertThat(seen).isEmpty();
    }

    @Test
    void leavingCancelsTheCallersCallsBeforeItsThingsAreReleased() {
        ToolConnection connection = connect();
        var waiting = submit(connection, "job_wait", "never", new Cancellation());
        await().atMost(Duration.ofMinutes(1)).until(() -> seen.contains("waiting"));
        connection.close();
        assertThat(waiting.join().metadata()).containsEntry("code", "cancelled");
        assertThat(seen).containsExactly("waiting", "released");
    }
}
