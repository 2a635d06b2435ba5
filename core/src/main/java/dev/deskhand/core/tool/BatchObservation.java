package dev.deskhand.core.tool;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.time.Deadline;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Tells what some actions brought about, once after the last of them; one action alone is a batch of one. Each desktop
 * or page is watched from before the first action that touches it. It is used by one action at a time.
 */
public final class BatchObservation {
    /** For a call that is part of no other. */
    public static final BatchObservation NONE = new BatchObservation(ObserveMode.NONE, null);

    /** Watches one desktop or page. Each report first waits for it to settle, and may throw a {@link Failure}. */
    public interface Observer {
        /** Heads its report where there are several, as in "Page main". */
        String subject();

        Result changes(Deadline deadline);

        Result screenshot(Deadline deadline);
    }

    private final ObserveMode mode;
    private final @Nullable BatchObservation outer;
    private final Map<Object, Observer> observers = new LinkedHashMap<>();

    private BatchObservation(ObserveMode mode, @Nullable BatchObservation outer) {
        this.mode = mode;
        this.outer = outer;
    }

    /**
     * Runs actions, and adds what {@code mode} asks for to their result. The batches that the call is part of see them
     * too. A failure to look never fails the actions.
     */
    public static Result around(
            Call call, @Nullable ObserveMode mode, Deadline deadline, Function<Call, Result> actions) {
        if (mode == null || mode == ObserveMode.NONE) {
            return actions.apply(call);
        }
        var observation = new BatchObservation(mode, call.observation());
        Result result;
        try {
            result = actions.apply(call.withObservation(observation));
        } catch (Failure failure) {
            if (failure.code() != Code.EFFECT_UNKNOWN) {
                throw failure;
            }
            result = Result.of(failure);
        }
        return observation.addTo(result, deadline);
    }

    /** Whether anyone will report on the actions. */
    public boolean isWanted() {
        return outer != null;
    }

    /** Whether an earlier action has had the subject watched. */
    public boolean watches(Object subject) {
        return outer != null && (observers.containsKey(subject) || outer.watches(subject));
    }

    /** To be called before each action. It gives the subject's observer in each batch, begun now if there was none. */
    public <O extends Observer> List<O> watch(Object subject, Class<O> type, Function<ObserveMode, O> begin) {
        var all = new ArrayList<O>();
        for (BatchObservation batch = this; batch.outer != null; batch = batch.outer) {
            ObserveMode asked = batch.mode;
            all.add(type.cast(batch.observers.computeIfAbsent(subject, _ -> begin.apply(asked))));
        }
        return all;
    }

    private Result addTo(Result done, Deadline deadline) {
        if (observers.isEmpty() && done.ok()) {
            return done.omitting(new Omission(Omission.Kind.UNOBSERVED, "no step acted on a desktop or a page", ""));
        }
        Result result = done;
        for (Observer observer : observers.values()) {
            if (observers.size() > 1) {
                result = result.plusLine(observer.subject() + ":");
            }
            try {
                result = result.plus(
                        mode == ObserveMode.CHANGES ? observer.changes(deadline) : observer.screenshot(deadline));
            } catch (Failure failure) {
                result = result.omitting(Omission.unobserved(failure)).with("observed", false);
            }
        }
        return result;
    }
}
