package dev.deskhand.desktop.control;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.failure.SendTracker;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Interceptor;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.ToolTraits;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.desktop.session.InputQueue;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** The way that all of an agent's input takes: it runs in its turn, and only while no person objects. */
public final class InputGuard implements Interceptor {
    private final PeriodicChecks checks = new PeriodicChecks();

    /**
     * Runs input when its turn comes. The deadline that it is given ends with an emergency stop or a take-over.
     *
     * @param queued is told once later input can no longer overtake this
     */
    public <T> T act(DesktopSession session, Deadline deadline, Runnable queued, Function<Deadline, T> input) {
        var sent = new SendTracker();
        return sent.reporting(() -> inTurn(
                session,
                deadline,
                queued,
                guarded -> sent.send(() -> accounted(session.desktop(), () -> input.apply(guarded)), _ -> true)));
    }

    private <T> T inTurn(DesktopSession session, Deadline deadline, Runnable queued, Function<Deadline, T> input) {
        var pause = new PauseSwitch(session.caller().folders());
        TakeOverState takeOver = TakeOverState.of(session);
        if (takeOver.personHasIt()) {
            // Waiting keeps a model from spinning. The input is still refused: it was meant for an older screen.
            queued.run();
            return until(pause::objection, deadline, waiting -> {
                takeOver.awaitHandBack(waiting);
                throw takeOver.objection().orElseGet(() -> waiting.timeout("a person had the desktop"));
            });
        }
        Supplier<Optional<Failure>> objection = () -> pause.objection().or(takeOver::objection);
        return until(objection, deadline, guarded -> {
            try (InputQueue.Place place = session.queue().enter(guarded)) {
                queued.run();
                place.await(guarded);
                refuseOn(objection);
                return session.isSandbox() ? input.apply(guarded) : traced(session, () -> input.apply(guarded));
            }
        });
    }

    /** Runs a read, and tells the agent if a person has, or has had, the desktop. */
    public Result look(DesktopSession session, Supplier<Result> read) {
        return TakeOverState.of(session).look(read);
    }

    /** Subjects a whole call of any family to the emergency stop, its wait behind the caller's earlier calls included. */
    @Override
    public Result intercept(Call call, Chain chain) {
        ToolTraits traits = call.tool().traits().orElse(null);
        if (traits == null || !traits.pausable(call.arguments())) {
            return chain.proceed(call);
        }
        var pause = new PauseSwitch(call.caller().folders());
        return SendTracker.sendingNothing(
                () -> until(pause::objection, call.deadline(), guarded -> chain.proceed(call.withDeadline(guarded))));
    }

    /** An action is often several requests, so a lost link may come before its change or after it. */
    private static <T> T accounted(Desktop desktop, Supplier<T> input) {

        long before = desktop.transport().mutationsSent().getAsLong();
        try {
            return input.get();
        } catch (Failure failure) {
            if (failure.code() != Code.REMOTE_UNREACHABLE) {
                throw failure;
            } else if (desktop.transport().mutationsSent().getAsLong() == before) {
                String reason = failure.reason() + ", so nothing was sent";
                throw new Failure(failure.code(), reason, failure.nextStep(), failure).withSent(Failure.Sent.NOTHING);
            }
            String reason = "some or all of it was sent, and then: " + failure.reason();
            throw new Failure(Code.EFFECT_UNKNOWN, reason, "look at the screen before repeating it", failure);
        }
    }

    /** The time is noted before the first event, so that the console cannot meet the event without it. */
    private <T> T traced(DesktopSession session, Supplier<T> input) {
        LastAgentInput lastInput = session.attachment(
                LastAgentInput.class, () -> new LastAgentInput(session.caller().folders()));
        lastInput.touch();
        try (var _ = checks.watch(lastInput::touch)) {
            return input.get();
        } finally {
            lastInput.touch();
        }
    }

    private <T> T until(Supplier<Optional<Failure>> objection, Deadline deadline, Function<Deadline, T> work) {
        refuseOn(objection);
        var stop = new Cancellation();
        try (var _ = stop.follow(deadline.cancellation());
                var _ = checks.watch(() -> objection.get().ifPresent(stop::cancel))) {
            return work.apply(deadline.cancelledBy(stop));
        }
    }

    private static void refuseOn(Supplier<Optional<Failure>> objection) {
        objection.get().ifPresent(failure -> {
            throw failure;
        });
    }
}
