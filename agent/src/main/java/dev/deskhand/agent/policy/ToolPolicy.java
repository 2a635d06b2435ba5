package dev.deskhand.agent.policy;

import dev.deskhand.agent.policy.PolicyRule.Verdict;
import dev.deskhand.core.caller.ToolFilter;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Which calls a role may make, of Deskhand's tools and the host's alike. A policy that cannot be understood allows none. */
public final class ToolPolicy {
    /** A graph's worker could never finish without it. */
    private static final String EXEMPT = "graph_submit_outcome";

    /** These only load other tools or report progress, so an allow-list need not name them. */
    private static final Set<String> SPARED_BY_STARS =
            Set.of("toolsearch", "tool_search", "waitformcpservers", "signal");

    private static final Comparator<PolicyRule> STRICTNESS = Comparator.comparing(PolicyRule::verdict);

    private final String role;
    private final PolicyRules rules;

    public ToolPolicy(String role, DocumentNode tools, DocumentNode permission, Consumer<DoctorFinding> report) {
        this.role = role;
        rules = new PolicyRules(tools, permission, report);
    }

    /** Whether every call of the tool is allowed, with nobody asked. */
    public boolean allows(String tool) {
        String folded = PolicyRules.fold(tool);
        return strictest(
                        folded,
                        ToolKind.of(folded).stream().map(ToolAccess::unknown).toList())
                .isEmpty();
    }

    /** Whether no call of the tool can be allowed, so that a model need not be offered it. */
    public boolean forbids(String tool) {
        String folded = PolicyRules.fold(tool);
        Set<ToolKind> kinds = ToolKind.of(folded);
        return kinds.isEmpty()
                ? forbids(folded, Optional.empty())
                : kinds.stream().allMatch(kind -> forbids(folded, Optional.of(kind)));
    }

    /** Whether it may neither create nor change any file. */
    public boolean forbidsWriting() {
        return forbids("edit") && forbids("write");
    }

    /** Why this call may not simply go ahead, with the file and line that say so. */
    public Optional<PolicyRefusal> refusal(String tool, JsonNode arguments, CallPlace place) {
        if (!limitsAnything()) {
            return Optional.empty();
        }
        String folded = PolicyRules.fold(tool);
        List<ToolAccess> accesses = ToolAccess.of(folded, arguments, place);
        return strictest(folded, accesses).map(rule -> refusal(ToolFilter.canonical(tool), rule, accesses));
    }

    public boolean limitsAnything() {
        return rules().anyMatch(rule -> rule.verdict() != Verdict.ALLOW);
    }

    public Stream<PolicyRule> rules() {
        return Stream.of(rules.listed, rules.mapped, rules.switches).flatMap(List::stream);
    }

    private boolean forbids(String tool, Optional<ToolKind> kind) {
        boolean hasExceptions = rules.mapped.stream()
                .anyMatch(rule ->
                        rule.isLimited() && rule.verdict() != Verdict.DENY && mappedPrecision(rule, tool, kind) >= 0);
        var anything = new ToolAccess(kind.orElse(ToolKind.BASH), List.of(""), false);
        return !tool.equals(EXEMPT)
                && Stream.of(
                                listed(tool, kind, anything),
                                hasExceptions ? Optional.<PolicyRule>empty() : mapped(tool, kind, anything),
                                switched(tool, kind))
                        .flatMap(Optional::stream)
                        .anyMatch(rule -> rule.verdict() == Verdict.DENY);
    }

    /** The rule that stands in the way, if any does. */
    private Optional<PolicyRule> strictest(String tool, List<ToolAccess> accesses) {
        Stream<PolicyRule> deciding = accesses.isEmpty()
                ? deciding(tool, Optional.empty(), ToolAccess.unknown(ToolKind.BASH))
                : accesses.stream().flatMap(access -> deciding(tool, Optional.of(access.kind()), access));
        return deciding.max(STRICTNESS).filter(rule -> rule.verdict() != Verdict.ALLOW && !tool.equals(EXEMPT));
    }

    /** A guess at what a command runs counts only against a pattern that names it. */
    private Stream<PolicyRule> deciding(String tool, Optional<ToolKind> kind, ToolAccess access) {
        return Stream.of(listed(tool, kind, access), mapped(tool, kind, access), switched(tool, kind))
                .flatMap(Optional::stream)
                .filter(rule -> !access.implied() || rule.isLimited());
    }

    private Optional<PolicyRule> listed(String tool, Optional<ToolKind> kind, ToolAccess access) {
        return rules.listed.stream()
                .filter(rule ->
                        (rule.isLimited() ? mappedPrecision(rule, tool, kind) : precision(rule, tool, kind)) >= 0)
                .filter(rule -> access.spellings().isEmpty() || rule.matches(access))
                .max(STRICTNESS);
    }

    /**
     * Of the key that names the tool most exactly, the longest pattern that matches, or the last one if that is
     * stricter. Where the subject is unknown, any pattern might match.
     */
    private Optional<PolicyRule> mapped(String tool, Optional<ToolKind> kind, ToolAccess access) {
        ToIntFunction<PolicyRule> precision = rule -> mappedPrecision(rule, tool, kind);
        List<PolicyRule> named = rules.mapped.stream()
                .filter(rule -> precision.applyAsInt(rule) >= 0)
                .toList();
        List<PolicyRule> matching =
                named.stream().filter(rule -> rule.matches(access)).toList();
        int best = matching.stream().mapToInt(precision).max().orElse(-1);
        List<PolicyRule> rivals = matching.stream()
                .filter(rule -> precision.applyAsInt(rule) == best)
                .toList();
        return Stream.of(
                        rivals.stream()
                                .max(Comparator.comparingInt(
                                        rule -> rule.pattern().orElse("").length()))
                                .stream(),
                        rivals.reversed().stream().limit(1),
                        named.stream()
                                .filter(rule -> access.spellings().isEmpty() && precision.applyAsInt(rule) >= best))
                .flatMap(some -> some)
                .max(STRICTNESS);
    }

    private Optional<PolicyRule> switched(String tool, Optional<ToolKind> kind) {
        ToIntFunction<PolicyRule> precision = rule -> precision(rule, tool, kind);
        return rules.switches.stream()
                .filter(rule -> precision.applyAsInt(rule) >= 0)
                .max(Comparator.comparingInt(precision).thenComparing(STRICTNESS));
    }

    /** Under {@code permission}, as in OpenCode and Claude Code, {@code edit} also covers making a file. */
    private static int mappedPrecision(PolicyRule rule, String tool, Optional<ToolKind> kind) {
        boolean makesFile = kind.equals(Optional.of(ToolKind.WRITE));
        return Math.max(
                precision(rule, tool, kind), makesFile && rule.name().equals("edit") ? Integer.MAX_VALUE - 2 : -1);
    }

    private static int precision(PolicyRule rule, String tool, Optional<ToolKind> kind) {
        return SPARED_BY_STARS.contains(tool) && rule.name().endsWith("*") ? -1 : rule.precision(tool, kind);
    }

    private PolicyRefusal refusal(String tool, PolicyRule rule, List<ToolAccess> accesses) {
        String what = tool
                + rule.pattern()
                        .filter(_ -> rule.isLimited())
                        .map(pattern -> " for " + Texts.quote(pattern, 200))
                        .orElse(rule.pattern().isPresent() ? " for this" : "");
        boolean unchecked = rule.isLimited() && accesses.stream().noneMatch(rule::matches);
        String place =
                " (" + rule.where().place() + ")" + (unchecked ? ", and what this call touches cannot be told" : "");
        if (rule.verdict() == Verdict.DENY) {
            return PolicyRefusal.outright(denied(
                    "may not use " + what + place,
                    "do without " + (rule.pattern().isPresent() ? "it" : "that tool")
                            + ", or ask the user to change the role"));
        }
        return new PolicyRefusal(
                denied(
                        "needs the user's consent to use " + what + place + ", and nothing here can ask for it",
                        "ask the user to do it, or to change ask to allow"),
                Optional.of("The role " + role + " needs your consent to use " + what + "."));
    }

    private Failure denied(String why, String nextStep) {
        return new Failure(Code.POLICY_DENIED, "the role " + role + " " + why, nextStep).with("role", role);
    }
}
