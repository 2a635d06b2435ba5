package dev.deskhand.agent.continuation;

import dev.deskhand.agent.extension.ExtensionRegistry;
import dev.deskhand.agent.host.HostEvent;
import dev.deskhand.agent.host.HostSession;
import dev.deskhand.agent.role.Role;
import dev.deskhand.agent.role.RoleFunction;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The functions that are switched on in one session, in the order of their activation. */
public final class ActiveFunctions {
    private static final int MOST_CONTINUATIONS = 25;
    private static final int MOST_TOOLS = 500;
    private static final Duration PAUSE = Duration.ofMinutes(2);
    private static final Pattern PARAMETER = Pattern.compile("\\{([\\w-]++)}");

    /** Where the functions are at work. Each is looked up in the role at every use, so an edit applies at once. */
    public record Context(
            HostSession session, Role role, Supplier<ExtensionRegistry> extensions, Consumer<String> inject) {}

    private record Active(RoleFunction function, FunctionState standing) {}

    private final Map<String, FunctionState> standings = new LinkedHashMap<>();
    private final SessionFacts facts = new SessionFacts();
    private boolean greeted;

    /** Reports the unknown conditions in a role's functions. */
    public static void check(Role role, ExtensionRegistry extensions, Consumer<DoctorFinding> report) {
        for (RoleFunction function : role.functions()) {
            DocumentNode front = function.front();
            Stream.concat(
                            Stream.of(front.at("continue_until"), front.at("gate")),
                            front.at("transitions").items().stream()
                                    .map(transition -> transition.at("when"))
                                    .filter(when -> !when.text().orElse("").equals("gate")))
                    .forEach(condition -> ConditionEvaluator.check(condition, extensions, report));
        }
    }

    /** Takes a real user's message, and returns it without its markers. */
    public synchronized String userWrote(String text, Context context) {
        facts.userWrote = true;
        for (FunctionState state : standings.values()) {
            state.continuations = 0;
            state.cooldownUntilTurn = 0;
        }
        if (!greeted) {
            greeted = true;
            context.role().autoActivate().forEach(name -> activate(plain(name), context));
        }
        FunctionMarkers markers =
                FunctionMarkers.in(text, name -> context.role().function(name).isPresent());
        markers.uses().forEach(use -> activate(use, context));
        observe(ObserveRules.MESSAGE, null, context);
        return markers.rest().isEmpty() ? text : markers.rest();
    }

    public synchronized void modelSaid(String text, Context context) {
        if (!standings.isEmpty()) {
            facts.lastAssistantText = text;
            active(context).forEach(one -> observations(one, context).captureArtifacts());
        }
    }

    public synchronized void toolRan(HostEvent.AfterTool call, Context context) {
        if (call.tool().equals("signal")) {
            facts.signal(call.arguments().path("type").asString(""));
        }
        for (Active one : active(context)) {
            if (one.standing().tools.size() < MOST_TOOLS) {
                one.standing().tools.add(call.tool());
            }
            if (!call.failed()
                    && ConditionEvaluator.names(one.function().front().at("requires_evidence"))
                            .contains(call.tool())) {
                one.standing().evidence.add(call.tool());
            }
        }
        observe(ObserveRules.TOOL, call, context);
    }

    /** Counts a model request, and follows the gates and transitions. */
    public synchronized void nextTurn(Context context) {
        facts.turn++;
        for (Active one : active(context)) {
            DocumentNode front = one.function().front();
            FunctionState state = one.standing();
            ConditionEvaluator conditions = conditions(one, context);
            boolean open = front.at("gate").absent()
                    || conditions.holds(front.at("gate").json());
            if (state.phase == FunctionState.Phase.ACTIVE && !open) {
                state.phase = FunctionState.Phase.GATED;
                state.pause = Deadline.after(PAUSE);
            } else if (state.phase == FunctionState.Phase.GATED && open) {
                state.phase = FunctionState.Phase.ACTIVE;
            }
            for (DocumentNode transition : front.at("transitions").items()) {
                JsonNode when = transition.at("when").json();
                if (when.asString("").equals("gate") ? open : conditions.holds(when)) {
                    follow(transition, state.name, context);
                }
            }
        }
        facts.userWrote = false;
    }

    /** The instructions of the active functions whose {@code requires} are active too, lowest priority first. */
    public synchronized List<String> instructions(Context context) {
        return active(context).stream()
                .filter(one -> standings
                        .keySet()
                        .containsAll(
                                ConditionEvaluator.names(one.function().front().at("requires"))))
                .sorted(Comparator.comparingLong(
                        one -> one.function().front().at("priority").whole(50, _ -> {})))
                .map(one -> "<function name=\"" + one.function().name() + "\">\n"
                        + filled(one).strip() + "\n</function>")
                .toList();
    }

    /** Each active function's state by its name, as modules see it. */
    public synchronized ObjectNode toJson() {
        ObjectNode states = Json.object();
        standings.forEach((name, state) -> states.set(name, state.toJson(facts.turn)));
        return states;
    }

    /** Sends a prompt for the first function that is not done, and tells whether it did. A failed send is not counted. */
    public synchronized boolean continueSession(Context context, Consumer<String> send, Consumer<String> completed) {
        int total =
                standings.values().stream().mapToInt(one -> one.continuations).sum();
        for (Active one : active(context)) {
            FunctionState state = one.standing();
            DocumentNode until = one.function().front().at("continue_until");
            ConditionEvaluator conditions = conditions(one, context);
            long most = one.function().front().at("continue_max").whole(5, _ -> {});
            if (state.phase == FunctionState.Phase.COMPLETE
                    || (state.phase == FunctionState.Phase.GATED && !state.pause.expired())
                    || !conditions.evidenceMet()
                    || until.absent()) {
                continue;
            }
            if (conditions.holds(until.json())) {
                state.phase = FunctionState.Phase.COMPLETE;
                completed.accept(state.name);
            } else if (total < MOST_CONTINUATIONS
                    && state.continuations < most
                    && facts.turn >= state.cooldownUntilTurn) {
                int count = state.continuations + 1;
                send.accept("[auto-continue " + count + "/" + most + " for " + state.name
                        + "] The work is not complete yet. Go on with it."
                        + (count == most ? " This is the last automatic turn: finish, or say what is left." : ""));
                state.continuations = count;
                state.cooldownUntilTurn = facts.turn + (count == 3 ? 1 : count == 5 ? 3 : 0);
                return true;
            }
        }
        return false;
    }

    private void follow(DocumentNode transition, String own, Context context) {
        ConditionEvaluator.names(transition.at("activate")).stream()
                .filter(name -> !standings.containsKey(name))
                .forEach(name -> activate(plain(name), context));
        boolean locked =
                context.role().locked() && context.role().autoActivate().contains(own);
        if (!locked && ConditionEvaluator.names(transition.at("deactivate")).contains(own)) {
            standings.remove(own);
        }
    }

    private void activate(FunctionMarkers.Use use, Context context) {
        context.role().function(use.name()).ifPresent(function -> {
            var arguments = new HashMap<String, String>();
            Iterator<String> positional = use.positional().iterator();
            function.front().at("params").entries().forEach((name, usual) -> {
                String given =
                        positional.hasNext() ? positional.next() : usual.text().orElse("");
                arguments.put(name, use.named().getOrDefault(name, given));
            });
            var state = new FunctionState(use.name(), arguments, facts.turn);
            state.values.putAll(arguments);
            standings.put(use.name(), state);
            // What an earlier run of the function captured would end this one at once.
            function.front().at("observe").items().stream()
                    .flatMap(entry -> entry.at("capture_artifact").text().stream())
                    .filter(name -> !name.equals("plan"))
                    .forEach(facts.artifacts::remove);
            observations(new Active(function, state), context).apply(ObserveRules.ACTIVATION, null);
        });
    }

    private void observe(String moment, HostEvent.@Nullable AfterTool call, Context context) {
        active(context).forEach(one -> observations(one, context).apply(moment, call));
    }

    private List<Active> active(Context context) {
        return standings.values().stream()
                .flatMap(one -> context.role().function(one.name).map(function -> new Active(function, one)).stream())
                .toList();
    }

    private ConditionEvaluator conditions(Active one, Context context) {
        return new ConditionEvaluator(one.function(), one.standing(), facts, context);
    }

    private ObserveRules observations(Active one, Context context) {
        return new ObserveRules(one.function(), one.standing(), facts, context);
    }

    private static String filled(Active one) {
        return PARAMETER
                .matcher(one.function().body())
                .replaceAll(found ->
                        Matcher.quoteReplacement(one.standing().arguments.getOrDefault(found.group(1), found.group())));
    }

    private static FunctionMarkers.Use plain(String name) {
        return new FunctionMarkers.Use(name, List.of(), Map.of());
    }
}
