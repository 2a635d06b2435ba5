package dev.deskhand.drivers.common;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** One plan on its way to the devices. After a failure it releases what is down, and says how much was sent. */
public final class InputDelivery {
    /** The detail of a failure that counts the characters typed, as the caller counts them. */
    public static final String CHARACTERS_SENT = "characters_sent";

    static final Duration CLEAN_UP = Duration.ofSeconds(1);
    static final Duration WIND_DOWN = Duration.ofSeconds(4);

    private final InputPlan plan;
    private final InputDevices.Sender sender;
    private final ArrayDeque<InputEvent> waiting;
    private int delivered;

    InputDelivery(InputPlan plan, InputDevices.Sender sender) {
        this.plan = plan;
        this.sender = sender;
        waiting = new ArrayDeque<>(plan.events());
    }

    /** The release has time of its own, and its failure does not hide an earlier one. */
    public static void thenRelease(Runnable work, Consumer<Deadline> release) {
        try {
            work.run();
        } catch (RuntimeException e) {
            releaseAfter(e, release);
            throw e;
        }
        release.accept(Deadline.after(WIND_DOWN));
    }

    /** Presses, lets the time pass, and releases however that ends. */
    public static void holdDown(Runnable press, InputEvent.Pause hold, Consumer<Deadline> release, Deadline deadline) {
        thenRelease(
                () -> {
                    press.run();
                    hold.await(deadline);
                },
                release);
    }

    /** The event that undoes a press. */
    private static Optional<InputEvent> releaseOf(InputEvent event) {
        return switch (event) {
            case InputEvent.Button(var button, boolean down, int click)
            when down -> Optional.of(new InputEvent.Button(button, false, click));
            case InputEvent.HeldKey(var key, boolean down) when down -> Optional.of(new InputEvent.HeldKey(key, false));
            default -> Optional.empty();
        };
    }

    /** {@code moved} hears of each motion once it is delivered, and may stop the rest by throwing. */
    void run(Consumer<InputEvent.Motion> moved, Deadline deadline) {
        try {
            while (!waiting.isEmpty()) {
                // A release must get through, even when the call has been stopped.
                Deadline limit = isRelease(waiting.element()) ? Deadline.after(WIND_DOWN) : deadline;
                limit.check("sending input");
                sender.sendNext(waiting, limit);
                for (InputEvent event : taken().subList(delivered, taken().size())) {
                    delivered++;
                    if (event instanceof InputEvent.Motion motion) {
                        moved.accept(motion);
                    }
                }
            }
        } catch (RuntimeException e) {
            for (InputEvent release : owedReleases().reversed()) {
                releaseAfter(e, cleanUp -> sender.sendNext(new ArrayDeque<>(List.of(release)), cleanUp));
            }
            throw e instanceof Failure failure ? withProgress(failure) : e;
        }
    }

    private List<InputEvent> taken() {
        return plan.events().subList(0, plan.events().size() - waiting.size());
    }

    private List<InputEvent> owedReleases() {
        var owed = new ArrayList<InputEvent>();
        for (InputEvent event : taken()) {
            owed.remove(event);
            releaseOf(event).ifPresent(owed::add);
        }
        return owed;
    }

    private Failure withProgress(Failure failure) {
        List<InputEvent> done = plan.events().subList(0, delivered);
        Failure.Sent sent = done.stream().anyMatch(this::hasEffect)
                ? Failure.Sent.SOMETHING
                : taken().stream().anyMatch(this::hasEffect) ? failure.sent() : Failure.Sent.NOTHING;
        if (!plan.has(InputEvent.Text.class)
                || sent == Failure.Sent.NOTHING
                || failure.details().containsKey(CHARACTERS_SENT)) {
            return failure.withSent(sent);
        }
        int typed = Texts.length(new InputPlan(done, List.of()).text());
        return failure.noting("at least " + typed + " of " + Texts.length(plan.text()) + " characters were sent")
                .with(CHARACTERS_SENT, typed)
                .withSent(sent);
    }

    /** Bringing the pointer to where a button is to be pressed does not count, since doing it twice changes nothing. */
    private boolean hasEffect(InputEvent event) {
        return !(event instanceof InputEvent.Motion) || plan.events().size() == 1;
    }

    private static boolean isRelease(InputEvent event) {
        return (event instanceof InputEvent.Button button && !button.down())
                || (event instanceof InputEvent.HeldKey key && !key.down());
    }

    private static void releaseAfter(RuntimeException first, Consumer<Deadline> release) {
        try {
            release.accept(Deadline.after(CLEAN_UP));
        } catch (Failure later) {
            // A lost connection throws the same failure each time.
            if (!later.equals(first)) {
                first.addSuppressed(later);
            }
        }
    }
}
