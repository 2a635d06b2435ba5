package dev.deskhand.codex.plan;

import dev.deskhand.agent.role.RoleSet;
import dev.deskhand.codex.plan.GraphDeclaration.Node;
import dev.deskhand.codex.plan.GraphDeclaration.Requirement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Whether a plan can run for one caller, with what is installed here.
 *
 * @param callerRole the id of the role that the declaring thread plays
 */
public record PlanPrerequisites(
        RoleSet roles, Optional<String> callerRole, GraphSettings settings, OutcomeValidators validators) {
    /**
     * Throws {@code graph_refused}, naming each part that is missing.
     *
     * @param supported if given, the only validators that the caller will rely on
     */
    public void require(GraphPlan plan, @Nullable List<Requirement> supported) {
        var agents = new TreeSet<String>();
        roles.roots().forEach(role -> agents.add(role.id()));
        callerRole.ifPresent(id -> roles.require(id).children().forEach(child -> agents.add(child.id())));
        var found = new ArrayList<GraphRefusal>();
        GraphDeclaration.Policy policy = plan.declaration().completionPolicy();
        if (policy != null && !settings.completionPolicies().contains(policy.id())) {
            String why = GraphRefusal.noneOf(
                    policy.id(), "in the user's graph.completion_policies", settings.completionPolicies());
            found.add(new GraphRefusal("policy-not-installed", why, "completion_policy.id"));
        }
        DeclarationChecker.each(plan.declaration().nodes(), "nodes", (node, path) -> {
            if (!agents.contains(node.agent())) {
                String why = GraphRefusal.noneOf(node.agent(), "a root role or a child of your own role", agents);
                found.add(new GraphRefusal("unknown-agent", why, path + ".agent"));
            }
            if (node.completion().outcome() != null && policy == null) {
                String why = "natural completion needs a completion_policy that the user has installed";
                found.add(new GraphRefusal("policy-not-installed", why, path + ".completion.mode"));
            }
            checkValidators(node, path, supported, found);
        });
        GraphPlan.refuse(found);
    }

    private void checkValidators(
            Node node, String path, @Nullable List<Requirement> supported, List<GraphRefusal> found) {
        DeclarationChecker.each(node.outcomes(), path + ".outcomes", (outcome, at) -> {
            List<String> needed = OutcomeValidators.neededBy(outcome);
            for (String name : needed) {
                boolean ofData = outcome.data() != null && name.equals(needed.getFirst());
                boolean listed = ofData
                        || supported == null
                        || supported.stream().map(OutcomeValidators::nameOf).anyMatch(name::equals);
                validators
                        .problem(name)
                        .or(() -> listed ? Optional.empty() : Optional.of(name + " is not in supported_validators"))
                        .ifPresent(why -> found.add(new GraphRefusal(
                                "validator-not-installed", why, at + (ofData ? ".data.schema" : ".acceptance"))));
            }
        });
    }
}
