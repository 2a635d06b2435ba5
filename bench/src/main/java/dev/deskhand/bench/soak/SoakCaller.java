package dev.deskhand.bench.soak;

import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.testkit.ToolReply;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** One caller. It makes no call without a check, and enters each in the ledger. */
final class SoakCaller {
    /** Longer than the time limit of any call that the soak makes. */
    private static final Duration FOR_A_REPLY = Duration.ofSeconds(150);

    private static final Duration FOR_A_WITNESS = Duration.ofSeconds(30);
    /** So many rounds in a row may fail for one kill. */
    private static final int ROUNDS_TO_RECOVER = 10;

    /** Ends a round whose call went wrong. */
    private static final class Abandoned extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final String name;
    private final SoakWorkload work;
    private final Supplier<ToolClient> connect;
    private final FaultInjector injector;
    private final SoakOutcomes outcomes;
    private ToolClient client;
    private long lastGoodRoundBegan = System.nanoTime();
    private int failedInARow;
    private int rounds;
    private boolean hooked;

    SoakCaller(
            String name,
            SoakWorkload work,
            Supplier<ToolClient> connect,
            FaultInjector injector,
            SoakOutcomes outcomes) {
        this.name = name;
        this.work = work;
        this.connect = connect;
        this.injector = injector;
        this.outcomes = outcomes;
        client = connect.get();
    }

    /** Works until the time is up, and tells whether all was well again after that, the hook included. */
    boolean work(Deadline end, Duration pause, CompletableFuture<?> lastKill) {
        while (!end.expired() || !lastKill.isDone()) {
            round();
            Deadline.pause(pause.multipliedBy(ThreadLocalRandom.current().nextInt(50, 150))
                    .dividedBy(100));
        }
        boolean well = IntStream.range(0, 3).anyMatch(_ -> round() && hooked);
        leave();
        return well;
    }

    /** A call whose reply, or whose effect by the time of the reply, must pass the check. No kill excuses it. */
    ToolReply ask(Consumer<ToolReply> check, String tool, String arguments, Object... values) {
        ToolReply reply = succeed(tool, arguments, values);
        try {
            check.accept(reply);
        } catch (AssertionError | RuntimeException wrong) {
            throw wrongSuccess(tool, reply, wrong);
        }
        outcomes.add(SoakOutcomes.Outcome.CONFIRMED);
        return reply;
    }

    /** A call that sends input, which its target must soon report. */
    void send(Runnable witness, String tool, String arguments, Object... values) {
        long began = System.nanoTime();
        ToolReply reply = succeed(tool, arguments, values);
        BooleanSupplier killed = () -> injector.struckSince(began, work.needs());
        Deadline patience = Deadline.after(FOR_A_WITNESS);
        while (true) {
            try {
                witness.run();
                outcomes.add(SoakOutcomes.Outcome.CONFIRMED);
                return;
            } catch (AssertionError missing) {
                if (killed.getAsBoolean()) {
                    outcomes.add(SoakOutcomes.Outcome.WITNESS_KILLED);
                    throw new Abandoned();
                } else if (patience.expired()) {
                    throw wrongSuccess(tool, reply, missing);
                }
                Deadline.pause(Duration.ofMillis(20));
            }
        }
    }

    /** Goes without closing anything, and comes back as a new caller. */
    void comeAgain() {
        leave();
        client = connect.get();
    }

    private boolean round() {
        long began = System.nanoTime();
        hooked = false;
        try {
            work.round(this, name + ++rounds + "x");
            lastGoodRoundBegan = began;
            failedInARow = 0;
            return true;
        } catch (Abandoned _) {
            failedInARow++;
            return false;
        }
    }

    private ToolReply succeed(String tool, String arguments, Object... values) {
        injector.callBegins(work.needs());
        injector.callBegins(Set.of(KillTarget.HOOK_PROCESS));
        ToolReply reply;
        try {
            reply = Deadline.after(FOR_A_REPLY).await(client.begin(tool, arguments, values), "waiting for the reply");
        } catch (RuntimeException lost) {
            outcomes.fault(SoakOutcomes.Outcome.LOST_REPLY, name + " " + tool + ": " + lost);
            throw new Abandoned();
        }
        hooked |= reply.text().contains(Soak.HOOK_SAYS);
        if (reply.ok()) {
            return reply;
        }
        String code = reply.metadata().path("code").asString("internal_error");
        if (!code.equals("internal_error")
                && failedInARow < ROUNDS_TO_RECOVER
                && injector.struckSince(lastGoodRoundBegan, work.needs())) {
            outcomes.excuse(code);
        } else {
            outcomes.fault(SoakOutcomes.Outcome.UNEXCUSED_FAILURE, name + " " + tool + ": " + reply.text());
        }
        throw new Abandoned();
    }

    private Abandoned wrongSuccess(String tool, ToolReply reply, Throwable evidence) {
        outcomes.fault(
                SoakOutcomes.Outcome.WRONG_SUCCESS,
                name + " " + tool + ": " + Texts.cut(reply.text(), 400) + " " + evidence);
        return new Abandoned();
    }

    private void leave() {
        if (client instanceof McpProcess relay) {
            relay.otherLines()
                    .forEach(line -> outcomes.fault(SoakOutcomes.Outcome.LOST_REPLY, name + " also got " + line));
            relay.child().handle().destroyForcibly();
            relay.close();
        } else {
            work.tidy(client);
        }
    }
}
