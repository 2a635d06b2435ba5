package dev.deskhand.bench.soak;

import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.testkit.Client;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.Reply;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** One caller. It makes no call without a check, and enters each in the ledger. */
final class Worker {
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
    private final Work work;
    private final Supplier<Client> connect;
    private final Killer killer;
    private final Ledger ledger;
    private Client client;
    private long lastGoodRoundBegan = System.nanoTime();
    private int failedInARow;
    private int rounds;
    private boolean hooked;

    Worker(String name, Work work, Supplier<Client> connect, Killer killer, Ledger ledger) {
        this.name = name;
        this.work = work;
        this.connect = connect;
        this.killer = killer;
        this.ledger = ledger;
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
    Reply ask(Consumer<Reply> check, String tool, String arguments, Object... values) {
        Reply reply = succeed(tool, arguments, values);
        try {
            check.accept(reply);
        } catch (AssertionError | RuntimeException wrong) {
            throw wrongSuccess(tool, reply, wrong);
        }
        ledger.add(Ledger.Outcome.CONFIRMED);
        return reply;
    }

    /** A call that sends input, which its target must soon report. */
    void send(Runnable witness, String tool, String arguments, Object... values) {
        long began = System.nanoTime();
        Reply reply = succeed(tool, arguments, values);
        BooleanSupplier killed = () -> killer.struckSince(began, work.needs());
        Deadline patience = Deadline.after(FOR_A_WITNESS);
        while (true) {
            try {
                witness.run();
                ledger.add(Ledger.Outcome.CONFIRMED);
                return;
            } catch (AssertionError missing) {
                if (killed.getAsBoolean()) {
                    ledger.add(Ledger.Outcome.WITNESS_KILLED);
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

    private Reply succeed(String tool, String arguments, Object... values) {
        killer.callBegins(work.needs());
        killer.callBegins(Set.of(Victim.HOOK_PROCESS));
        Reply reply;
        try {
            reply = Deadline.after(FOR_A_REPLY).await(client.begin(tool, arguments, values), "waiting for the reply");
        } catch (RuntimeException lost) {
            ledger.fault(Ledger.Outcome.LOST_REPLY, name + " " + tool + ": " + lost);
            throw new Abandoned();
        }
        hooked |= reply.text().contains(Soak.HOOK_SAYS);
        if (reply.ok()) {
            return reply;
        }
        String code = reply.metadata().path("code").asString("internal_error");
        if (!code.equals("internal_error")
                && failedInARow < ROUNDS_TO_RECOVER
                && killer.struckSince(lastGoodRoundBegan, work.needs())) {
            ledger.excuse(code);
        } else {
            ledger.fault(Ledger.Outcome.UNEXCUSED_FAILURE, name + " " + tool + ": " + reply.text());
        }
        throw new Abandoned();
    }

    private Abandoned wrongSuccess(String tool, Reply reply, Throwable evidence) {
        ledger.fault(
                Ledger.Outcome.WRONG_SUCCESS, name + " " + tool + ": " + Texts.cut(reply.text(), 400) + " " + evidence);
        return new Abandoned();
    }

    private void leave() {
        if (client instanceof McpProcess relay) {
            relay.otherLines().forEach(line -> ledger.fault(Ledger.Outcome.LOST_REPLY, name + " also got " + line));
            relay.child().handle().destroyForcibly();
            relay.close();
        } else {
            work.tidy(client);
        }
    }
}
