package dev.deskhand.agent.continuation;

import static java.util.Objects.requireNonNullElse;

import dev.deskhand.agent.extension.ExtensionRegistry;
import dev.deskhand.agent.role.RoleFunction;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.text.Spelling;
import dev.deskhand.core.text.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A role's function, with its front matter read. */
public final class FunctionDefinition {
    private static final Pattern CALL = Pattern.compile("(?s)\\s*+([^(\\s]++)\\s*+(?:\\((.*)\\))?\\s*");

    /** Without a condition it is followed when the gate is open. */
    record Transition(Optional<FunctionCondition> when, List<String> activate, List<String> deactivate) {}

    final String name;
    final String body;
    /** Their defaults, in positional order. */
    final Map<String, String> parameters = new LinkedHashMap<>();

    final long priority;
    final List<String> requires;
    final List<String> requiredEvidence;
    final Optional<FunctionCondition> continueUntil;
    final long continueMax;
    final FunctionCondition gate;
    final List<ObserveRule> observe;
    final List<Transition> transitions;

    /** The extensions are asked only about the names of conditions that are not built in. */
    public FunctionDefinition(
            RoleFunction function, Supplier<ExtensionRegistry> extensions, Consumer<DoctorFinding> report) {
        DocumentNode front = function.front();
        Function<DocumentNode, FunctionCondition> read = written -> condition(written, extensions, report);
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
        gate = front.at("gate").absent() ? new FunctionCondition.Constant(true) : read.apply(front.at("gate"));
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

    private static FunctionCondition condition(
            DocumentNode written, Supplier<ExtensionRegistry> extensions, Consumer<DoctorFinding> report) {
        Function<String, List<FunctionCondition>> parts = key -> written.at(key).items(report).stream()
                .map(part -> condition(part, extensions, report))
                .toList();
        if (written.entries().containsKey("all")) {
            return new FunctionCondition.All(parts.apply("all"));
        } else if (written.entries().containsKey("any")) {
            return new FunctionCondition.Any(parts.apply("any"));
        } else if (written.entries().containsKey("not")) {
            return new FunctionCondition.Not(condition(written.at("not"), extensions, report));
        } else if (written.absent() || written.json().isBoolean()) {
            return new FunctionCondition.Constant(written.flag(false, report));
        }
        String text = written.text().orElse(written.name());
        Matcher call = CALL.matcher(text);
        String name = call.matches() ? call.group(1) : text;
        if (call.matches()
                && (ConditionEvaluator.BUILT_IN.contains(name)
                        || extensions.get().condition(name).isPresent())) {
            return new FunctionCondition.Named(
                    name, requireNonNullElse(call.group(2), "").strip());
        }
        report.accept(written.broken(
                Texts.quote(name) + " is no condition, so it is never true",
                Spelling.advice(
                        name, ConditionEvaluator.BUILT_IN, "write ", "declare it under extensions.conditions")));
        return new FunctionCondition.Constant(false);
    }

    private static List<String> names(DocumentNode list, Consumer<DoctorFinding> report) {
        return list.names(report).stream().flatMap(name -> name.text().stream()).toList();
    }
}
