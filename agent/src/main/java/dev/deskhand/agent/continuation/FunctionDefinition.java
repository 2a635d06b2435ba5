package dev.deskhand.agent.continuation;

import static java.util.Objects.requireNonNullElse;

import dev.deskhand.agent.extension.ExtensionRegistry;
import dev.deskhand.agent.role.RoleFunction;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Spelling;
import dev.deskhand.core.text.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A role's function, with its front matter read. */
public final class FunctionDefinition {
    private static final Pattern CALL = Pattern.compile("(?s)\\s*+([^(\\s]++)\\s*+(?:\\((.*)\\))?\\s*");

    /** The first six only describe it. */
    private static final List<String> KEYS = List.of(
            "name",
            "description",
            "phase",
            "produces",
            "consumes",
            "state_schema_version",
            "params",
            "priority",
            "requires",
            "requires_evidence",
            "continue_until",
            "continue_max",
            "gate",
            "observe",
            "transitions");

    /** As in {@code "any:[a, b]"}, in quotes. */
    private static final Pattern INLINE_LIST = Pattern.compile("\\s*+(all|any):\\s*+\\[([^\\[\\]]++)]\\s*+");

    /** Without a condition it is followed when the gate is open. */
    record Transition(Optional<Predicate<RunningFunction>> when, List<String> activate, List<String> deactivate) {}

    final String name;
    final String body;
    /** Their defaults, in positional order. */
    final Map<String, String> parameters = new LinkedHashMap<>();

    final long priority;
    final List<String> requires;
    final List<String> requiredEvidence;
    final Optional<Predicate<RunningFunction>> continueUntil;
    final long continueMax;
    final Predicate<RunningFunction> gate;
    final List<ObserveRule> observe;
    final List<Transition> transitions;

    /** The extensions are asked only about the names of conditions that are not built in. */
    public FunctionDefinition(
            RoleFunction function, Supplier<ExtensionRegistry> extensions, Consumer<DoctorFinding> report) {
        DocumentNode front = function.front();
        Function<DocumentNode, Predicate<RunningFunction>> read = written -> condition(written, extensions, report);
        if (!front.absent()) {
            front.expectKeys(KEYS, report);
        }
        name = function.name();
        body = function.body();
        front.at("params")
                .entries()
                .forEach((key, usual) -> parameters.put(key, usual.text().orElse("")));
        priority = front.at("priority").whole(50, report);
        requires = names(front.at("requires"), report);
        requiredEvidence = names(front.at("requires_evidence"), report);
        continueUntil = Optional.of(front.at("continue_until"))
                .filter(until -> !until.absent())
                .map(read);
        continueMax = front.at("continue_max").whole(5, report);
        gate = front.at("gate").absent() ? _ -> true : read.apply(front.at("gate"));
        observe = front.at("observe").items(report).stream()
                .flatMap(entry -> ObserveRule.read(entry, report).stream())
                .toList();
        transitions = front.at("transitions").items(report).stream()
                .map(entry -> new Transition(
                        Optional.of(entry.at("when"))
                                .filter(when -> !when.text().orElse("").equals("gate"))
                                .map(read),
                        names(entry.at("activate"), report),
                        names(entry.at("deactivate"), report)))
                .toList();
    }

    /** The names of the fenced blocks that it keeps from the model's messages. */
    Stream<String> artifacts() {
        return observe.stream()
                .flatMap(rule -> Stream.ofNullable(rule.settings().captureArtifact()));
    }

    /** A name with its argument, or others nested under {@code all}, {@code any} and {@code not}. */
    private static Predicate<RunningFunction> condition(
            DocumentNode written, Supplier<ExtensionRegistry> extensions, Consumer<DoctorFinding> report) {
        Map<String, DocumentNode> keys = written.entries();
        if (keys.containsKey("all") || keys.containsKey("any")) {
            boolean all = keys.containsKey("all");
            var parts = written.at(all ? "all" : "any").items(report).stream()
                    .map(part -> condition(part, extensions, report))
                    .toList();
            return running -> all
                    ? parts.stream().allMatch(part -> part.test(running))
                    : parts.stream().anyMatch(part -> part.test(running));
        } else if (keys.containsKey("not")) {
            return condition(written.at("not"), extensions, report).negate();
        } else if (written.absent() || written.json().isBoolean()) {
            boolean constant = written.flag(false, report);
            return _ -> constant;
        }
        String text = written.text().orElse(written.name());
        Matcher list = INLINE_LIST.matcher(text);
        if (list.matches()) {
            JsonNode parts = Json.tree(list.group(2).split(",(?![^(]*\\))"));
            return condition(written.holding(Json.object().set(list.group(1), parts)), extensions, report);
        }
        Matcher call = CALL.matcher(text);
        String name = call.matches() ? call.group(1) : text;
        if (call.matches()
                && (RunningFunction.BUILT_IN.contains(name)
                        || extensions.get().condition(name).isPresent())) {
            String argument = requireNonNullElse(call.group(2), "").strip();
            return running -> running.holds(name, argument);
        }
        report.accept(written.broken(
                Texts.quote(name) + " is no condition, so it is never true",
                Spelling.advice(name, RunningFunction.BUILT_IN, "write ", "declare it under extensions.conditions")));
        return _ -> false;
    }

    private static List<String> names(DocumentNode list, Consumer<DoctorFinding> report) {
        return list.names(report).stream().flatMap(name -> name.text().stream()).toList();
    }
}
