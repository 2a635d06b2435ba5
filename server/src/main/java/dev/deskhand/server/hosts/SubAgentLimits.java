package dev.deskhand.server.hosts;

import dev.deskhand.agent.host.HostEvent;
import dev.deskhand.agent.policy.CallPlace;
import dev.deskhand.agent.policy.PolicyRefusal;
import dev.deskhand.agent.policy.ToolKind;
import dev.deskhand.agent.role.Role;
import dev.deskhand.agent.role.RoleAgentNames;
import dev.deskhand.agent.role.RoleSet;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What holds a sub-agent of Codex or Claude Code beyond its own role's policy.
 *
 * @param installed the role that the host was installed with
 * @param own the role that the agent was started as
 */
record SubAgentLimits(String host, RoleSet roles, Optional<String> installed, Optional<String> own) {
    /** A child's role replaces its ancestor's. Any other role cannot lift the limits of the installed one. */
    Optional<String> acting() {
        return own.filter(role -> installed.map(top -> Role.isWithin(role, top)).orElse(true))
                .or(() -> installed);
    }

    Optional<Failure> refusal(HostEvent.BeforeTool call, Caller caller) {
        Optional<Role> role = own.map(roles::require);
        return role.filter(_ -> !own.equals(acting()))
                .flatMap(other -> other.policy().refusal(call.tool(), call.arguments(), CallPlace.of(caller)))
                .map(PolicyRefusal::failure)
                .or(() -> role.flatMap(one -> escape(one, call)))
                .or(() -> Stream.of(own, acting())
                        .flatMap(Optional::stream)
                        .map(roles::require)
                        .flatMap(one -> writableShell(one, call).stream())
                        .findFirst());
    }

    /** A host does not say which sub-agent started another, so one with no role would be free of this one's. */
    private static Optional<Failure> escape(Role role, HostEvent.BeforeTool call) {
        boolean staysInTree = RoleAgentNames.roleOf(call.text("agent_type", "subagent_type"))
                .filter(started -> Role.isWithin(started, role.id()))
                .isPresent();
        return ToolKind.of(call.tool()).contains(ToolKind.TASK) && role.policy().limitsAnything() && !staysInTree
                ? Optional.of(new Failure(
                        Code.POLICY_DENIED,
                        "that agent would be free of the limits of the role " + role.id(),
                        "start " + RoleAgentNames.PREFIX + role.id() + " or one of its children, or do it yourself"))
                : Optional.empty();
    }

    /** Codex gives a sub-agent its parent's sandbox, whatever the agent's file says. */
    private Optional<Failure> writableShell(Role role, HostEvent.BeforeTool call) {
        return host.equals("codex")
                        && ToolKind.of(call.tool()).contains(ToolKind.BASH)
                        && role.policy().forbidsWriting()
                        && !role.policy().forbids(call.tool())
                ? Optional.of(new Failure(
                        Code.POLICY_DENIED,
                        "the role " + role.id()
                                + " may not write, and Codex cannot give a spawned agent a read-only shell",
                        "end your turn, and tell your parent to start you with graph_declare, which can"))
                : Optional.empty();
    }
}
