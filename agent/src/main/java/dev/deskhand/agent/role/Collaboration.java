package dev.deskhand.agent.role;

import static java.util.Objects.requireNonNullElse;

import dev.deskhand.core.document.DocumentException;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.text.Texts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A role's {@code collaboration}: who among its children hands work to whom.
 *
 * @param rounds how often work may go round a loop again
 * @param timeoutMs for each worker; 0 for no limit
 */
public record Collaboration(List<Step> steps, int rounds, long timeoutMs) {
    /** Its name as a graph's topology. */
    public static final String TOPOLOGY = "collaboration";

    private static final String PARENT = "parent";
    private static final int USUAL_ROUNDS = 3;
    private static final int MAX_ROUNDS = 10_000;
    private static final Pattern ARROW =
            Pattern.compile("(?s)\\s*+([^\\s>:]+?)\\s*+->\\s*+([^\\s>:]++)\\s*+(?::(.*))?");

    /** The ends are children's ids, or {@code parent}. */
    public record Step(String from, String to, String label) {}

    /** The children that take part, in the order in which they are first named. */
    public List<String> agents() {
        return steps.stream()
                .flatMap(step -> Stream.of(step.from(), step.to()))
                .filter(end -> !end.equals(PARENT))
                .distinct()
                .toList();
    }

    /** Empty if the role has none, or one that cannot run, which is reported. */
    static Optional<Collaboration> read(DocumentNode block, List<Role> children, Consumer<DoctorFinding> report) {
        if (block.absent()) {
            return Optional.empty();
        }
        block.expectKeys(List.of("topology", "agents", "flow", "max_iterations", "termination"), report);
        try {
            var steps = new LinkedHashMap<List<String>, Step>();
            for (Step step : Stream.concat(
                            template(block, children, report).stream(), flow(block, children, report).stream())
                    .toList()) {
                steps.merge(
                        List.of(step.from(), step.to()),
                        step,
                        (first, next) -> first.label().isEmpty() ? next : first);
            }
            if (steps.isEmpty()) {
                throw block.unusable("collaboration has no steps", "give topology and agents, or flow");
            }
            return Optional.of(limited(List.copyOf(steps.values()), block, report));
        } catch (DocumentException unusable) {
            report.accept(unusable.finding());
            return Optional.empty();
        }
    }

    private static List<Step> template(DocumentNode block, List<Role> children, Consumer<DoctorFinding> report)
            throws DocumentException {
        var chain = new ArrayList<>(List.of(PARENT));
        for (DocumentNode agent : block.at("agents").names(report)) {
            chain.add(end(agent.text().orElseThrow(), agent, children));
        }
        String topology = block.at("topology").text().orElse("");
        if (chain.size() == 1 || topology.isEmpty()) {
            return List.of();
        } else if (!List.of("pipeline", "review-loop", "star").contains(topology)) {
            throw block.at("topology").unusable("the topology is not known", "write pipeline, review-loop or star");
        }
        var steps = new ArrayList<Step>();
        for (int i = 1; i < chain.size(); i++) {
            steps.add(new Step(topology.equals("star") ? PARENT : chain.get(i - 1), chain.get(i), ""));
        }
        if (topology.equals("review-loop")) {
            steps.add(new Step(chain.getLast(), chain.get(1), ""));
        }
        return steps;
    }

    private static List<Step> flow(DocumentNode block, List<Role> children, Consumer<DoctorFinding> report)
            throws DocumentException {
        var steps = new ArrayList<Step>();
        for (DocumentNode entry : block.at("flow").items(report)) {
            Matcher arrow = ARROW.matcher(entry.text().orElse(""));
            List<String> parts = arrow.matches()
                    ? List.of(arrow.group(1), arrow.group(2), requireNonNullElse(arrow.group(3), ""))
                    : Stream.of("from", "to", "label")
                            .map(key -> entry.at(key).text().orElse(""))
                            .toList();
            if (parts.get(0).isEmpty() || parts.get(1).isEmpty()) {
                throw entry.unusable("a step of the flow cannot be read", "write \"from -> to: label\", in quotes");
            }
            steps.add(new Step(
                    end(parts.get(0), entry, children),
                    end(parts.get(1), entry, children),
                    parts.get(2).strip()));
        }
        return steps;
    }

    private static String end(String name, DocumentNode where, List<Role> children) throws DocumentException {
        String ending = Role.SEPARATOR + name.strip().toLowerCase(Locale.ROOT).replaceAll("\\s+", "-");
        return name.equals(PARENT)
                ? PARENT
                : children.stream()
                        .map(Role::id)
                        .filter(id -> id.endsWith(ending))
                        .findFirst()
                        .orElseThrow(() -> where.unusable(
                                "collaboration names " + Texts.quote(name) + ", which is no child of this role",
                                "add it to subagents, or take it out"));
    }

    /** A loop of a graph ends on a worker's outcome, so of the ways to end one only the limits carry over. */
    private static Collaboration limited(List<Step> steps, DocumentNode block, Consumer<DoctorFinding> report) {
        long rounds = block.at("max_iterations").whole(USUAL_ROUNDS, report);
        long timeout = 0;
        for (var list : block.at("termination").entries(report).entrySet()) {
            for (DocumentNode condition : list.getValue().items(report)) {
                for (var entry : condition.entries(report).entrySet()) {
                    DocumentNode value = entry.getValue();
                    switch (list.getKey().equals("any_of") ? entry.getKey() : "") {
                        case "max_iterations" -> rounds = Math.min(rounds, value.whole(rounds, report));
                        case "timeout_ms" -> timeout = Math.max(0, value.whole(0, report));
                        default ->
                            report.accept(value.limited(
                                    "termination by " + list.getKey() + "." + entry.getKey() + " has no effect",
                                    "say in the deciding child's prompt when to answer done and when revise"));
                    }
                }
            }
        }
        return new Collaboration(steps, Math.clamp(rounds, 1, MAX_ROUNDS), timeout);
    }
}
