package dev.deskhand.agent.recovery;

import static java.util.Objects.requireNonNull;

import dev.deskhand.agent.extension.Category;
import dev.deskhand.agent.extension.Fault;
import dev.deskhand.agent.extension.Strategy;
import dev.deskhand.agent.host.Host;
import dev.deskhand.agent.host.HostSession;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.event.EventPublisher;
import dev.deskhand.core.event.RuntimeEvent;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * The recovery of one session. A chain opens at a failure and closes only when the same kind of work has succeeded or
 * the user has written, so a strategy's own claim of success can never start it over.
 */
public final class Recovery {
    /** The type of the event that each step publishes. */
    public static final String EVENT = "recovery-step";

    private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);

    /**
     * Where a failure is dealt with.
     *
     * @param inject queues text for the model
     * @param deadline cancelled when the user writes or aborts
     */
    public record Scene(
            HostSession session, Plan plan, Consumer<String> inject, Deadline deadline, EventPublisher events) {}

    /** Where an open chain stands. It is stored as JSON, under these names. */
    private record Place(int chainPosition, int attempt, int totalAttempts, boolean ended, boolean stalled) {
        Place next(boolean acted) {
            return new Place(chainPosition + 1, 0, totalAttempts + (acted ? 1 : 0), false, stalled);
        }

        Place again() {
            return new Place(chainPosition, attempt + 1, totalAttempts + 1, false, stalled);
        }

        Place end() {
            return new Place(chainPosition, attempt, totalAttempts, true, stalled);
        }
    }

    private final String key;
    private final Map<Category, Place> open = new EnumMap<>(Category.class);
    /** The store is read only at a failure. Until then, this is what would have closed its chains. */
    private final Set<Category> settled = EnumSet.noneOf(Category.class);

    private boolean loaded;

    /** The key names the session in the store. */
    public Recovery(String key) {
        this.key = key;
    }

    /**
     * Takes one step that acts, passing over those that cannot.
     *
     * @param stalled whether the session has stopped on a model's error
     * @param tried strategies that the host has applied itself
     * @return whether the work goes on
     */
    public synchronized boolean failed(Fault fault, boolean stalled, Set<String> tried, Scene scene) {
        List<Plan.Step> chain = scene.plan().chains().get(fault.category());
        if (chain == null) {
            return false;
        }
        load(scene);
        Place place = open.getOrDefault(fault.category(), new Place(0, 0, 0, false, stalled));
        if (place.ended()) {
            return false;
        }
        String reason = "no step is left";
        for (; place.chainPosition() < chain.size(); place = place.next(false)) {
            if (place.totalAttempts() >= scene.plan().budget()) {
                reason = "its budget of " + scene.plan().budget() + " attempts is spent";
                break;
            }
            Plan.Step step = chain.get(place.chainPosition());
            Strategy.Outcome outcome = tried.contains(step.name())
                    ? new Strategy.Outcome.Next("the host has already tried " + step.name())
                    : attempt(step, place.attempt(), fault, stalled, scene);
            switch (outcome) {
                case Strategy.Outcome.Next(String why) -> reason = why;
                case Strategy.Outcome.Abort(String why) -> {
                    scene.inject().accept("[RECOVERY ABORTED] " + why + " The error: " + shortly(fault));
                    record(fault, step.name(), "aborted", place.end(), scene);
                    return false;
                }
                case Strategy.Outcome.Retry _, Strategy.Outcome.Success _ -> {
                    Place after = outcome instanceof Strategy.Outcome.Retry ? place.again() : place.next(true);
                    record(fault, step.name(), "acted", after, scene);
                    return true;
                }
            }
            if (scene.deadline().cancellation().reason().isPresent()) {
                return false;
            }
        }
        scene.inject().accept("[RECOVERY] Recovery from " + fault.category().key() + " has stopped: " + reason + ".");
        record(fault, "", "exhausted", place.end(), scene);
        return false;
    }

    public synchronized boolean hasOpenChain() {
        return !open.isEmpty();
    }

    /** A tool has done well what fails in this way. */
    public synchronized void succeeded(Category category, Supplier<Scene> scene) {
        settled.add(category);
        close(one -> one == category, true, scene);
    }

    /** The model has answered. */
    public synchronized void answered(Supplier<Scene> scene) {
        settled.add(Category.SESSION_ERROR);
        settled.add(Category.CONTEXT_WINDOW);
        close(one -> requireNonNull(open.get(one)).stalled(), true, scene);
    }

    /** The user has written, or the session is over. */
    public synchronized void reset(Supplier<Scene> scene) {
        settled.addAll(List.of(Category.values()));
        close(_ -> true, false, scene);
    }

    static String noteOn(Fault fault) {
        return "The last model request failed (" + shortly(fault) + "). Go on from where you were.";
    }

    private static String shortly(Fault fault) {
        return Texts.cut(Texts.oneLine(fault.message()), 300);
    }

    private static Strategy.Outcome attempt(Plan.Step step, int number, Fault fault, boolean stalled, Scene scene) {
        HostSession session = scene.session();
        var host = new Watched(session.host());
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
                            scene.inject(),
                            scene.deadline()));
            if (outcome instanceof Strategy.Outcome.Retry retry && retry.delay().isPositive() && !host.resumed()) {
                scene.deadline().sleep(Collections.min(List.of(retry.delay(), LONGEST_WAIT)), "waiting to try again");
            }
            boolean acted = outcome instanceof Strategy.Outcome.Retry || outcome instanceof Strategy.Outcome.Success;
            if (acted && stalled && !host.resumed()) {
                host.retry(session.id(), noteOn(fault), null, scene.deadline());
            }
            return outcome;
        } catch (RuntimeException e) {
            String why = e instanceof Failure failure ? failure.reason() : e.toString();
            LoggerFactory.getLogger(Recovery.class).warn("The strategy {} did nothing: {}", step.name(), why);
            return new Strategy.Outcome.Next(why);
        }
    }

    private void record(Fault fault, String strategy, String result, Place place, Scene scene) {
        open.put(fault.category(), place);
        var counted = new ArrayList<String>();
        if (!strategy.isEmpty()) {
            counted.addAll(List.of(
                    "totalAttempts",
                    "byCategory." + fault.category().key(),
                    "byStrategy." + strategy,
                    "errorTypeFrequency." + Texts.cut(fault.type(), 64)));
        }
        if (place.ended()) {
            counted.add(result + "Chains");
        }
        write(fault.category(), strategy, result, counted, scene);
    }

    private void close(Predicate<Category> which, boolean recovered, Supplier<Scene> scene) {
        if (open.isEmpty()) {
            return;
        }
        for (Category category : open.keySet().stream().filter(which).toList()) {
            boolean counts = !requireNonNull(open.remove(category)).ended() && recovered;
            List<String> counted = counts ? List.of("successfulRecoveries") : List.of();
            write(category, "", counts ? "recovered" : "closed", counted, scene.get());
        }
    }

    private void write(Category category, String strategy, String result, List<String> counted, Scene scene) {
        Caller caller = scene.session().caller();
        var journal = new Journal(caller.folders());
        if (scene.plan().persists()) {
            ObjectNode chains = Json.object();
            open.forEach((one, place) -> chains.set(one.key(), Json.tree(place)));
            journal.save(key, chains);
        }
        if (scene.plan().counts() && !counted.isEmpty()) {
            journal.count(counted);
            Map<String, Object> payload = Map.of("category", category.key(), "strategy", strategy, "result", result);
            scene.events().publish(new RuntimeEvent(EVENT, caller.id(), payload));
        }
    }

    private void load(Scene scene) {
        if (!loaded && scene.plan().persists()) {
            new Journal(scene.session().caller().folders())
                    .load(key)
                    .forEachEntry((name, place) -> Category.named(name)
                            .filter(category -> !settled.contains(category))
                            .ifPresent(category -> open.put(category, Json.MAPPER.treeToValue(place, Place.class))));
        }
        loaded = true;
    }
}
