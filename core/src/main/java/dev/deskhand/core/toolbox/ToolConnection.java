package dev.deskhand.core.toolbox;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.BatchObservation;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.CallClient;
import dev.deskhand.core.tool.CallOrdering;
import dev.deskhand.core.tool.CallerTools;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;

/** One caller's way to its tools, from {@link Toolbox#connect} until it is closed. Calls never throw. */
public final class ToolConnection implements CallerTools, AutoCloseable {
    /** The most calls that one caller may have running or waiting. */
    public static final int MAX_CALLS = 1024;

    private static final Duration LONGEST_CALL = Duration.ofHours(24);
    private static final Duration GRACE = Duration.ofSeconds(2);

    private final Caller caller;
    private final LiveConfig config;
    private final ToolCatalogue catalogue;
    private final Toolbox toolbox;
    private final CallSequencer sequencer = new CallSequencer();
    private final Cancellation leaving = new Cancellation();
    private final Set<CompletableFuture<Result>> running = ConcurrentHashMap.newKeySet();
    private boolean closed;

    ToolConnection(Toolbox toolbox, Caller caller) {
        this.toolbox = toolbox;
        this.caller = caller;
        config = new LiveConfig(caller.workspace(), caller.folders());
        catalogue = new ToolCatalogue(toolbox.families(), toolbox.interceptors, caller, config.current());
    }

    public Caller caller() {
        return caller;
    }

    public LiveConfig config() {
        return config;
    }

    public ToolCatalogue catalogue() {
        return catalogue;
    }

    /** Another caller's connection to the same toolbox. */
    public ToolConnection sibling(Caller other) {
        return toolbox.connect(other);
    }

    /** Makes a call and waits for it. */
    public Result call(String name, JsonNode arguments) {
        return submit(name, arguments, new Cancellation(), CallClient.PLAIN).join();
    }

    /** Starts a call on a thread of its own. Calls keep the order in which they were submitted; see {@link CallOrdering}. */
    public CompletableFuture<Result> submit(
            String name, JsonNode arguments, Cancellation cancellation, CallClient client) {
        Call call;
        try {
            if (running.size() >= MAX_CALLS) {
                throw new Failure(Code.TOO_LARGE, MAX_CALLS + " calls are already under way", "wait for their replies");
            }
            Tool<?> tool = named(name);
            Call.Turn turn = client.ordered() ? sequencer.enter(tool.lanes().apply(arguments, this)) : Call.Turn.FREE;
            Deadline deadline = Deadline.after(LONGEST_CALL, cancellation);
            call = new Call(tool, arguments, caller, config, this, deadline, client, turn, BatchObservation.NONE);
        } catch (Failure refusal) {
            return CompletableFuture.completedFuture(Result.of(refusal));
        }
        var reply = new CompletableFuture<Result>();
        running.add(reply);
        Thread.ofVirtual().name(name).start(() -> run(call, reply));
        return reply;
    }

    private void run(Call call, CompletableFuture<Result> reply) {
        Result result;
        try (var _ = call.deadline().cancellation().follow(leaving)) {
            result = toolbox.chain.proceed(call);
        } finally {
            call.passTurn();
        }
        reply.complete(result);
        running.remove(reply);
    }

    @Override
    public Tool<?> named(String name) {
        return catalogue.named(name);
    }

    @Override
    public Result runStep(String name, JsonNode arguments, Call parent) {
        try {
            Tool<?> tool = named(name);
            if (!tool.name().equals(name) && tool.name().equals(parent.tool().name())) {
                throw Failure.invalid(tool.name() + " cannot be a step of itself", "list its steps directly");
            }
            return toolbox.chain.proceed(parent.step(tool, arguments));
        } catch (Failure refusal) {
            return Result.of(refusal);
        }
    }

    void cancelAll() {
        leaving.cancel();
    }

    /** Cancels the caller's calls, gives them a moment to clean up, and ends what it owns. */
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            cancelAll();
            var _ = Deadline.after(GRACE)
                    .completes(CompletableFuture.allOf(running.toArray(CompletableFuture<?>[]::new)));
            toolbox.left(this);
        }
    }
}
