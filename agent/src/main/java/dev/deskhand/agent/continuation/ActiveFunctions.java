package dev.deskhand.agent.continuation;

import dev.deskhand.agent.extension.ExtensionRegistry;
import dev.deskhand.agent.host.HostEvent;
import dev.deskhand.agent.host.HostSession;
import dev.deskhand.agent.policy.ToolKind;
import dev.deskhand.agent.role.Role;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/** The functions that are switched on in one session, in the order of their activation. */
public final class ActiveFunctions {
    private static final int MOST_CONTINUATIONS = 25;
    private static final int MOST_TOOLS = 500;
    private static final Duration PAUSE = Duration.ofMinutes(2);
    private static final Pattern PARAMETER = Pattern.compile("\\{([\\w-]++)}");

    /** Where the functions are at work. Each is looked up in the role at every use, so an edit applies at once. */
    public record Context(
            HostSession session,
            Role role,
            Supplier<Map<String, FunctionDefinition>> definitions,
            Supplier<ExtensionRegistry> extensions,
            Consumer<String> inject) {
        Optional<FunctionDefinition> function(String name) {
            return Optional.ofNullable(definitions.get().get(name));
        }
    }

    private final Map<String, FunctionState> states = new LinkedHashMap<>();
    private final SessionFacts facts = new SessionFacts();
    private boolean greeted;

    /** Takes a real user's message, and returns it without its markers. */
    public synchronized String userWrote(String text, Context context) {
        facts.userWrote = true;
        facts.awaitsUser = false;
        for (FunctionState state : states.values()) {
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
        active(context).forEach(one -> one.observe(ObserveRule.MESSAGE, null));
        return markers.rest().isEmpty() ? text : markers.rest();
    }

    public synchronized void modelSaid(String text, Context context) {
        if (!states.isEmpty()) {
            facts.lastAssistantText = text;
            active(context).forEach(one -> one.function().artifacts().forEach(facts::capture));
        }
    }

    public synchronized void toolRan(HostEvent.AfterTool call, Context context) {
        boolean signals = call.tool().equals(SignalTool.NAME) && !call.failed();
        String type = call.arguments().path("type").asString("");
        facts.awaitsUser = signals ? SignalTool.awaitsUser(type) : facts.awaitsUser;
        for (RunningFunction one : active(context)) {
            if (one.state().tools.size() < MOST_TOOLS) {
                one.state().tools.add(call.tool());
            }
            if (signals && one.state().signals.size() < MOST_TOOLS) {
                one.state().signals.add(type);
            }
            one.function().requiredEvidence.stream()
                    .filter(tag -> !call.failed() && ToolKind.covers(tag, call.tool()))
                    .forEach(one.state().evidence::add);
        }
        active(context).forEach(one -> one.observe(ObserveRule.TOOL, call));
    }

    /** Counts a model request, and follows the gates and transitions. */
    public synchronized void nextTurn(Context context) {
        facts.turn++;
        for (RunningFunction one : active(context)) {

            FunctionState state = one.state();
            boolean open = one.function().gate.test(one);
            if (state.phase == FunctionState.Phase.ACTIVE && !open) {
                state.phase = FunctionState.Phase.GATED;
                state.pause = Deadline.after(PAUSE);
            } else if (state.phase == FunctionState.Phase.GATED && open) {
                state.phase = FunctionState.Phase.ACTIVE;
            }
            for (FunctionDefinition.Transition transition : one.function().transitions) {
                if (transition.when().map(when -> when.test(one)).orElse(open)) {
                    follow(transition, one.function().name, context);
                }
            }
        }
        facts.userWrote = false;
    }

    /** The instructions of the active functions whose {@code requires} are active too, lowest priority first. */
    public synchronized List<String> instructions(Context context) {
        return active(context).stream()
                .filter(one -> states.keySet().containsAll(one.function().requires))
                .sorted(Comparator.comparingLong(one -> one.function().priority))
                .map(one -> "<function name=\"" + one.function().name + "\">\n"
                        + filled(one).strip() + "\n</function>")
                .toList();
    }

    public synchronized ContinuationRecord toRecord(int copilotPrompts) {
        var functions = new ArrayList<ContinuationRecord.StoredFunction>();
        states.forEach((name, state) -> functions.add(new ContinuationRecord.StoredFunction(
                name,
                state.arguments,
                state.activatedAtTurn,
                state.phase == FunctionState.Phase.COMPLETE,
                state.continuations,
                List.copyOf(state.evidence),
                List.copyOf(state.tools),
                List.copyOf(state.signals))));
        return new ContinuationRecord(
                copilotPrompts, facts.turn, facts.awaitsUser, Map.copyOf(facts.artifacts), functions);
    }

    public synchronized void restore(ContinuationRecord stored) {
        greeted = true;
        facts.turn = stored.turn();
        facts.awaitsUser = stored.awaitsUser();
        facts.artifacts.putAll(stored.artifacts());
        for (ContinuationRecord.StoredFunction function : stored.functions()) {
            var state = new FunctionState(function.arguments(), function.activatedAtTurn());
            state.phase = function.complete() ? FunctionState.Phase.COMPLETE : FunctionState.Phase.ACTIVE;
            state.continuations = function.continuations();
            state.evidence.addAll(function.evidence());
            state.tools.addAll(function.tools());
            state.signals.addAll(function.signals());
            states.put(function.name(), state);
        }
    }

    /** Each active function's state by its name, as modules see it. */
    public synchronized ObjectNode toJson() {
        ObjectNode json = Json.object();
        states.forEach((name, state) -> json.set(name, state.toJson(facts.turn)));
        return json;
    }

    /** Sends a prompt for the first function that is not done, and tells whether it did. A failed send is not counted. */
    public synchronized boolean continueSession(Context context, Consumer<String> send, Consumer<String> completed) {
        int total = states.values().stream().mapToInt(one -> one.continuations).sum();
        for (RunningFunction one : active(context)) {
            FunctionState state = one.state();
            Optional<Predicate<RunningFunction>> until = one.function().continueUntil;
            long most = one.function().continueMax;
            if (state.phase == FunctionState.Phase.COMPLETE
                    || (state.phase == FunctionState.Phase.GATED && !state.pause.expired())
                    || !one.evidenceMet()
                    || until.isEmpty()) {
                continue;
            }
            if (until.get().test(one)) {
                state.phase = FunctionState.Phase.COMPLETE;
                completed.accept(one.function().name);
            } else if (!facts.awaitsUser
                    && total < MOST_CONTINUATIONS
                    && state.continuations < most
                    && facts.turn >= state.cooldownUntilTurn) {
                int count = state.continuations + 1;
                send.accept("[auto-continue " + count + "/" + most + " for " + one.function().name
                        + "] The work is not complete yet. Go on with it."
                        + (count == most ? " This is the last automatic turn: finish, or say what is left." : ""));
                state.continuations = count;
                state.cooldownUntilTurn = facts.turn + (count == 3 ? 1 : count == 5 ? 3 : 0);
                return true;
            }
        }
        return false;
    }

    private void follow(FunctionDefinition.Transition transition, String own, Context context) {
        transition.activate().stream()
                .filter(name -> !states.containsKey(name))
                .forEach(name -> activate(plain(name), context));
        boolean locked =
                context.role().locked() && context.role().autoActivate().contains(own);
        if (!locked && transition.deactivate().contains(own)) {
            states.remove(own);
        }
    }

    private void activate(FunctionMarkers.Use use, Context context) {
        context.function(use.name()).ifPresent(function -> {
            var arguments = new HashMap<String, String>();
            Iterator<String> positional = use.positional().iterator();
            function.parameters.forEach((name, usual) -> {
                String given = positional.hasNext() ? positional.next() : usual;
                arguments.put(name, use.named().getOrDefault(name, given));
            });
            var state = new FunctionState(arguments, facts.turn);
            states.put(use.name(), state);
            // What an earlier run of the function captured would end this one at once.
            function.artifacts().filter(name -> !name.equals("plan")).forEach(facts.artifacts::remove);
            new RunningFunction(function, state, facts, context).observe(ObserveRule.ACTIVATION, null);
        });
    }

    private List<RunningFunction> active(Context context) {
        var all = new ArrayList<RunningFunction>();
        states.forEach((name, state) -> context.function(name)
                .ifPresent(function -> all.add(new RunningFunction(function, state, facts, context))));
        return all;
    }

    private static String filled(RunningFunction one) {
        return PARAMETER
                .matcher(one.function().body)
                .replaceAll(found ->
                        Matcher.quoteReplacement(one.state().arguments.getOrDefault(found.group(1), found.group())));
    }

    private static FunctionMarkers.Use plain(String name) {
        return new FunctionMarkers.Use(name, List.of(), Map.of());
    }
}
