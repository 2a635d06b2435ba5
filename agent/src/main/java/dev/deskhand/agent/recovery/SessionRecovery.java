package dev.deskhand.agent.recovery;

import static java.util.Objects.requireNonNull;

import dev.deskhand.agent.extension.Category;
import dev.deskhand.agent.extension.Fault;
import dev.deskhand.agent.extension.Strategy;
import dev.deskhand.agent.host.Host;
import dev.deskhand.agent.host.HostSession;
import dev.deskhand.core.event.EventPublisher;
import dev.deskhand.core.event.RuntimeEvent;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/**
 * The recovery of one session. A chain opens at a failure and closes only when the same kind of work has succeeded or
 * the user has written, so a strategy's own claim of success can never start it over.
 */
public final class SessionRecovery {
    /** The type of the event that each step publishes. */
    public static final String EVENT = "recovery-step";

    private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);

    /**
     * Where a failure is dealt with.
     *
     * @param inject queues text for the model
     * @param deadline cancelled when the user writes or aborts
     */
    public record Context(
            HostSession session, RecoveryPlan plan, Consumer<String> inject, Deadline deadline, EventPublisher events) {
        RecoveryStore store() {
            return new RecoveryStore(session.caller().folders());
        }
    }

    private final String key;
    private final Map<Category, ChainState> open = new EnumMap<>(Category.class);
    /** The store is read only at a failure. Until then, this is what would have closed its chains. */
    private final Set<Category> settled = EnumSet.noneOf(Category.class);

    private boolean loaded;

    /** The key names the session in the store. */
    public SessionRecovery(String key) {
        this.key = key;
    }

    /**
     * Takes one step that acts, passing over those that cannot.
     *
     * @param stalled whether the session has stopped on a model's error
     * @param tried strategies that the host has applied itself
     * @return whether the work goes on
     */
    public synchronized boolean failed(Fault fault, boolean stalled, Set<String> tried, Context context) {
        Category category = fault.category();
        List<RecoveryPlan.Step> chain = context.plan().chains().get(category);
        if (chain == null) {
            return false;
        }
        load(context);
        ChainState state = open.getOrDefault(category, new ChainState(0, 0, 0, false, stalled));
        if (state.ended()) {
            return false;
        }
        String reason = "no step is left";
        for (; state.position() < chain.size(); state = state.next(false)) {
            if (state.totalAttempts() >= context.plan().budget()) {
                reason = "its budget of " + context.plan().budget() + " attempts is spent";
                break;
            }
            RecoveryPlan.Step step = chain.get(state.position());
            Strategy.Outcome outcome = tried.contains(step.name())
                    ? new Strategy.Outcome.Next("the host has already tried " + step.name())
                    : attempt(step, state.attempt(), fault, stalled, context);
            var made = Optional.of(new RecoveryStore.Attempt(fault, step.name()));
            switch (outcome) {
                case Strategy.Outcome.Next(String why) -> reason = why;
                case Strategy.Outcome.Abort(String why) -> {
                    context.inject().accept("[RECOVERY ABORTED] " + why + " The error: " + shortly(fault));
                    open.put(category, state.end());
                    record(category, RecoveryResult.ABORTED, made, context);
                    return false;
                }
                case Strategy.Outcome.Retry _, Strategy.Outcome.Success _ -> {
                    open.put(category, outcome instanceof Strategy.Outcome.Retry ? state.again() : state.next(true));
                    record(category, RecoveryResult.ACTED, made, context);
                    return true;
                }
            }
            if (context.deadline().cancellation().reason().isPresent()) {
                return false;
            }
        }
        context.inject().accept("[RECOVERY] Recovery from " + category.key() + " has stopped: " + reason + ".");
        open.put(category, state.end());
        record(category, RecoveryResult.EXHAUSTED, Optional.empty(), context);
        return false;
    }

    public synchronized boolean hasOpenChain() {
        return !open.isEmpty();
    }

    /** A tool has done well what fails in this way. */
    public synchronized void succeeded(Category category, Supplier<Context> context) {
        settled.add(category);
        close(one -> one == category, true, context);
    }

    /** The model has answered. */
    public synchronized void answered(Supplier<Context> context) {
        settled.add(Category.SESSION_ERROR);
        settled.add(Category.CONTEXT_WINDOW);
        close(one -> requireNonNull(open.get(one)).stalled(), true, context);
    }

    /** The user has written, or the session is over. */
    public synchronized void reset(Supplier<Context> context) {
        settled.addAll(List.of(Category.values()));
        close(_ -> true, false, context);
    }

    static String noteOn(Fault fault) {
        return "The last model request failed (" + shortly(fault) + "). Go on from where you were.";
    }

    private static String shortly(Fault fault) {
        return Texts.cut(Texts.oneLine(fault.message()), 300);
    }

    private static Strategy.Outcome attempt(
            RecoveryPlan.Step step, int number, Fault fault, boolean stalled, Context context) {
        HostSession session = context.session();
        var host = new PromptTrackingHost(session.host());
        try {
            Strategy.Outcome outcome = step.strategy()
                    .execute(new Strategy.Attempt(
                            session.caller(),
                            session.id(),
                            session.host().equals(Host.NONE) ? Host.NONE : host,
                            fault,
                            number,
                            step.config(),
                            stalled,
                            context.inject(),
                            context.deadline()));
            if (outcome instanceof Strategy.Outcome.Retry retry && retry.delay().isPositive() && !host.resumed) {
                context.deadline().sleep(Collections.min(List.of(retry.delay(), LONGEST_WAIT)), "waiting to try again");
            }
            boolean acted = outcome instanceof Strategy.Outcome.Retry || outcome instanceof Strategy.Outcome.Success;
            if (acted && stalled && !host.resumed) {
                host.retry(session.id(), noteOn(fault), null, context.deadline());
            }
            return outcome;
        } catch (RuntimeException e) {
            String why = e instanceof Failure failure ? failure.reason() : e.toString();
            LoggerFactory.getLogger(SessionRecovery.class).warn("The strategy {} did nothing: {}", step.name(), why);
            return new Strategy.Outcome.Next(why);
        }
    }

    private void close(Predicate<Category> which, boolean recovered, Supplier<Context> context) {
        if (open.isEmpty()) {
            return;
        }
        for (Category category : open.keySet().stream().filter(which).toList()) {
            if (!requireNonNull(open.remove(category)).ended() && recovered) {
                record(category, RecoveryResult.RECOVERED, Optional.empty(), context.get());
            } else {
                save(context.get());
            }
        }
    }

    private void record(
            Category category, RecoveryResult result, Optional<RecoveryStore.Attempt> attempt, Context context) {
        save(context);
        if (context.plan().counts()) {
            context.store().count(result, attempt);
            String strategy = attempt.map(RecoveryStore.Attempt::strategy).orElse("");
            Map<String, Object> payload =
                    Map.of("category", category.key(), "strategy", strategy, "result", result.key);
            context.events()
                    .publish(new RuntimeEvent(EVENT, context.session().caller().id(), payload));
        }
    }

    private void save(Context context) {
        if (context.plan().persists()) {
            context.store().save(key, open);
        }
    }

    private void load(Context context) {
        if (!loaded && context.plan().persists()) {
            Map<Category, ChainState> stored = context.store().load(key);
            stored.keySet().removeAll(settled);
            open.putAll(stored);
        }
        loaded = true;
    }
}
