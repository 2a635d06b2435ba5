package dev.deskhand.agent.continuation;

import dev.deskhand.agent.extension.Extensions;
import dev.deskhand.agent.host.HostEvent;
import dev.deskhand.agent.host.HostSession;
import dev.deskhand.agent.role.Role;
import dev.deskhand.agent.role.RoleFunction;
import dev.deskhand.agent.yaml.DocumentNode;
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
public final class Functions {
    private static final int MOST_CONTINUATIONS = 25;
    private static final int MOST_TOOLS = 500;
    private static final Duration PAUSE = Duration.ofMinutes(2);
    private static final Pattern PARAMETER = Pattern.compile("\\{([\\w-]++)}");

    /** Where the functions are at work. Each is looked up in the role at every use, so an edit applies at once. */
    public record Scene(HostSession session, Role role, Supplier<Extensions> extensions, Consumer<String> inject) {}

    private record Active(RoleFunction function, Standing standing) {}

    private final Map<String, Standing> standings = new LinkedHashMap<>();
    private final Notes notes = new Notes();
    private boolean greeted;

    /** Reports the unknown conditions in a role's functions. */
    public static void check(Role role, Extensions extensions, Consumer<DoctorFinding> report) {
        for (RoleFunction function : role.functions()) {
            DocumentNode front = function.front();
            Stream.concat(
                            Stream.of(front.at("continue_until"), front.at("gate")),
                            front.at("transitions").items().stream()
                                    .map(transition -> transition.at("when"))
                                    .filter(when -> !when.text().orElse("").equals("gate")))
                    .forEach(condition -> Conditions.check(condition, extensions, report));
        }
    }

    /** Takes a real user's message, and returns it without its markers. */
    public synchronized String userWrote(String text, Scene scene) {
        notes.userWrote = true;
        for (Standing standing : standings.values()) {
            standing.continuations = 0;
            standing.cooldownUntilTurn = 0;
        }
        if (!greeted) {
            greeted = true;
            scene.role().autoActivate().forEach(name -> activate(plain(name), scene));
        }
        Markers markers = Markers.in(text, name -> scene.role().function(name).isPresent());
        markers.uses().forEach(use -> activate(use, scene));
        observe(Observations.MESSAGE, null, scene);
        return markers.rest().isEmpty() ? text : markers.rest();
    }

    public synchronized void modelSaid(String text, Scene scene) {
        if (!standings.isEmpty()) {
            notes.lastAssistantText = text;
            active(scene).forEach(one -> observations(one, scene).captureArtifacts());
        }
    }

    public synchronized void toolRan(HostEvent.AfterTool call, Scene scene) {
        if (call.tool().equals("signal")) {
            notes.signal(call.arguments().path("type").asString(""));
        }
        for (Active one : active(scene)) {
            if (one.standing().tools.size() < MOST_TOOLS) {
                one.standing().tools.add(call.tool());
            }
            if (!call.failed()
                    && Conditions.names(one.function().front().at("requires_evidence"))
                            .contains(call.tool())) {
                one.standing().evidence.add(call.tool());
            }
        }
        observe(Observations.TOOL, call, scene);
    }

    /** Counts a model request, and follows the gates and transitions. */
    public synchronized void nextTurn(Scene scene) {
        notes.turn++;
        for (Active one : active(scene)) {
            DocumentNode front = one.function().front();
            Standing standing = one.standing();
            Conditions conditions = conditions(one, scene);
            boolean open = front.at("gate").absent()
                    || conditions.holds(front.at("gate").json());
            if (standing.phase == Standing.Phase.ACTIVE && !open) {
                standing.phase = Standing.Phase.GATED;
                standing.pause = Deadline.after(PAUSE);
            } else if (standing.phase == Standing.Phase.GATED && open) {
                standing.phase = Standing.Phase.ACTIVE;
            }
            for (DocumentNode transition : front.at("transitions").items()) {
                JsonNode when = transition.at("when").json();
                if (when.asString("").equals("gate") ? open : conditions.holds(when)) {
                    follow(transition, standing.name, scene);
                }
            }
        }
        notes.userWrote = false;
    }

    /** The instructions of the active functions whose {@code requires} are active too, lowest priority first. */
    public synchronized List<String> instructions(Scene scene) {
        return active(scene).stream()
                .filter(one -> standings
                        .keySet()
                        .containsAll(Conditions.names(one.function().front().at("requires"))))
                .sorted(Comparator.comparingLong(
                        one -> one.function().front().at("priority").whole(50, _ -> {})))
                .map(one -> "<function name=\"" + one.function().name() + "\">\n"
                        + filled(one).strip() + "\n</function>")
                .toList();
    }

    /** Each active function's state by its name, as modules see it. */
    public synchronized ObjectNode toJson() {
        ObjectNode states = Json.object();
        standings.forEach((name, standing) -> states.set(name, standing.toJson(notes.turn)));
        return states;
    }

    /** Sends a prompt for the first function that is not done, and tells whether it did. A failed send is not counted. */
    public synchronized boolean carryOn(Scene scene, Consumer<String> send, Consumer<String> completed) {
        int total =
                standings.values().stream().mapToInt(one -> one.continuations).sum();
        for (Active one : active(scene)) {
            Standing standing = one.standing();
            DocumentNode until = one.function().front().at("continue_until");
            Conditions conditions = conditions(one, scene);
            long most = one.function().front().at("continue_max").whole(5, _ -> {});
            if (standing.phase == Standing.Phase.COMPLETE
                    || (standing.phase == Standing.Phase.GATED && !standing.pause.expired())
                    || !conditions.evidenceMet()
                    || until.absent()) {
                continue;
            }
            if (conditions.holds(until.json())) {
                standing.phase = Standing.Phase.COMPLETE;
                completed.accept(standing.name);
            } else if (total < MOST_CONTINUATIONS
                    && standing.continuations < most
                    && notes.turn >= standing.cooldownUntilTurn) {
                int count = standing.continuations + 1;
                send.accept("[auto-continue " + count + "/" + most + " for " + standing.name
                        + "] The work is not complete yet. Go on with it."
                        + (count == most ? " This is the last automatic turn: finish, or say what is left." : ""));
                standing.continuations = count;
                standing.cooldownUntilTurn = notes.turn + (count == 3 ? 1 : count == 5 ? 3 : 0);
                return true;
            }
        }
        return false;
    }

    private void follow(DocumentNode transition, String own, Scene scene) {
        Conditions.names(transition.at("activate")).stream()
                .filter(name -> !standings.containsKey(name))
                .forEach(name -> activate(plain(name), scene));
        boolean locked = scene.role().locked() && scene.role().autoActivate().contains(own);
        if (!locked && Conditions.names(transition.at("deactivate")).contains(own)) {
            standings.remove(own);
        }
    }

    private void activate(Markers.Use use, Scene scene) {
        scene.role().function(use.name()).ifPresent(function -> {
            var arguments = new HashMap<String, String>();
            Iterator<String> positional = use.positional().iterator();
            function.front().at("params").entries().forEach((name, usual) -> {
                String given =
                        positional.hasNext() ? positional.next() : usual.text().orElse("");
                arguments.put(name, use.named().getOrDefault(name, given));
            });
            var standing = new Standing(use.name(), arguments, notes.turn);
            standing.values.putAll(arguments);
            standings.put(use.name(), standing);
            // What an earlier run of the function captured would end this one at once.
            function.front().at("observe").items().stream()
                    .flatMap(entry -> entry.at("capture_artifact").text().stream())
                    .filter(name -> !name.equals("plan"))
                    .forEach(notes.artifacts::remove);
            observations(new Active(function, standing), scene).apply(Observations.ACTIVATION, null);
        });
    }

    private void observe(String moment, HostEvent.@Nullable AfterTool call, Scene scene) {
        active(scene).forEach(one -> observations(one, scene).apply(moment, call));
    }

    private List<Active> active(Scene scene) {
        return standings.values().stream()
                .flatMap(one -> scene.role().function(one.name).map(function -> new Active(function, one)).stream())
                .toList();
    }

    private Conditions conditions(Active one, Scene scene) {
        return new Conditions(one.function(), one.standing(), notes, scene);
    }

    private Observations observations(Active one, Scene scene) {
        return new Observations(one.function(), one.standing(), notes, scene);
    }

    private static String filled(Active one) {
        return PARAMETER
                .matcher(one.function().body())
                .replaceAll(found ->
                        Matcher.quoteReplacement(one.standing().arguments.getOrDefault(found.group(1), found.group())));
    }

    private static Markers.Use plain(String name) {
        return new Markers.Use(name, List.of(), Map.of());
    }
}
