package dev.deskhand.agent.role;

import dev.deskhand.agent.policy.PolicyRule;
import dev.deskhand.agent.policy.ToolKind;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.text.Spelling;
import dev.deskhand.core.text.Texts;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** What {@code deskhand doctor} says about roles. */
public final class RoleDoctor {
    private RoleDoctor() {}

    /** A line for each root role, then the mistakes. {@code tools} are the names of all of Deskhand's. */
    public static List<DoctorFinding> examine(RoleSet roles, Collection<String> tools) {
        var findings = new LinkedHashSet<DoctorFinding>();
        roles.roots().forEach(role -> findings.add(DoctorFinding.ok("Role " + role.id(), summary(role, tools))));
        findings.addAll(roles.findings());
        roles.roots().forEach(role -> MissingToolMentions.in(role, tools).ifPresent(findings::add));
        for (Role role : roles.all()) {
            role.policy().rules().forEach(rule -> checkRule(rule, tools, findings::add));
        }
        return findings.isEmpty() ? List.of(DoctorFinding.ok("Roles", "none")) : List.copyOf(findings);
    }

    /** Counts what it has. */
    public static String summary(Role role, Collection<String> tools) {
        return role.source().file() + "; "
                + tools.stream().filter(role.policy()::allows).count() + " of "
                + tools.size() + " tools, " + count(role.functions(), "function") + ", " + count(role.skills(), "skill")
                + ", " + count(role.references(), "reference") + ", "
                + count(role.tree().skip(1).toList(), "sub-agent");
    }

    private static String count(List<?> things, String noun) {
        return things.size() + " " + noun + (things.size() == 1 ? "" : "s");
    }

    /** A name that is none of ours may be the host's, so only what looks meant for ours is remarked on. */
    private static void checkRule(PolicyRule rule, Collection<String> tools, Consumer<DoctorFinding> report) {
        String pattern = rule.name();
        if (tools.stream().anyMatch(rule::concerns) || !ToolKind.of(pattern).isEmpty()) {
            return;
        }
        Optional<String> cure = Optional.empty();
        if (pattern.contains("*") && pattern.indexOf('*') < pattern.length() - 1) {
            cure = Optional.of("use * only at the end");
        } else if (tools.stream().anyMatch(tool -> tool.startsWith(pattern + "_"))) {
            cure = Optional.of("write " + pattern + "_*");
        } else if (pattern.indexOf('_') > 0) {
            String family = pattern.substring(0, pattern.indexOf('_'));
            String guess =
                    Spelling.advice(pattern, tools, "if it is not one of the host's, write ", "see `deskhand tools`");
            cure = tools.stream()
                    .filter(tool -> tool.indexOf('_') > 0)
                    .map(tool -> tool.substring(0, tool.indexOf('_')))
                    .filter(ours -> ours.equals(family) || Spelling.isSlip(family, ours))
                    .findFirst()
                    .map(ours -> pattern.equals(family + "_*") ? "write " + ours + "_*" : guess);
        }
        cure.ifPresent(advice -> report.accept(
                rule.where().limited(Texts.quote(pattern) + " matches none of Deskhand's tools", advice)));
    }
}
