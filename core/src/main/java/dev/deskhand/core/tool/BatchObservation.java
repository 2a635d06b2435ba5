package dev.deskhand.core.tool;

import dev.deskhand.core.time.Deadline;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The one observation that a batch owes after its last step. A step that can tell what all the steps did together
 * leaves a witness here before it acts. It is used by one step at a time.
 */
public final class BatchObservation {
    /** For a call that is no step, or whose batch observes nothing. */
    public static final BatchObservation NONE = new BatchObservation("");

    /** Adds what it has seen to the batch's result. It never throws. */
    public interface Observer {
        Result report(Result result, Deadline deadline);
    }

    private final String observe;
    private final Map<Object, Observer> witnesses = new LinkedHashMap<>();
    private boolean lent;

    /** {@code observe} is the argument as callers spell it. */
    public BatchObservation(String observe) {
        this.observe = observe;
    }

    public Optional<String> observe() {
        return Optional.of(observe).filter(mode -> !mode.isEmpty());
    }

    /** Whether the running step's own {@code observe} is only the batch's, for tools that leave no witness. */
    public boolean isLent() {
        return lent;
    }

    public void lend(boolean now) {
        lent = now;
    }

    /** The witness of a subject such as a desktop, made when the first step touches that subject. */
    public <W extends Observer> W observer(Object subject, Class<W> type, Supplier<W> factory) {
        return type.cast(witnesses.computeIfAbsent(subject, _ -> factory.get()));
    }

    public Result conclude(Result result, Deadline deadline) {
        Result whole = result;
        for (Observer observer : witnesses.values()) {
            whole = observer.report(whole, deadline);
        }
        return whole;
    }
}
