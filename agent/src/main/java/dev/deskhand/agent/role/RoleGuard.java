package dev.deskhand.agent.role;

import dev.deskhand.agent.policy.CallPlace;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.toolbox.InstructionSource;
import java.io.File;
import java.util.List;
import java.util.Optional;

/** Refuses a call unless the caller's role allows it, and the role that this one call is attributed to. */
public record RoleGuard(RoleRegistry roles, Attribution attribution) implements InstructionSource {
    /** Tells in whose name a call is made, where one caller serves several agents. A step has its call's meta. */
    public interface Attribution {
        /** The role's id, if any. A failure thrown here refuses the call. */
        Optional<String> roleOf(Call call);
    }

    @Override
    public Result intercept(Call call, Chain chain) {
        Optional.ofNullable(call.caller().role()).ifPresent(role -> check(call, role));
        attribution.roleOf(call).ifPresent(role -> check(call, role));
        return chain.proceed(call);
    }

    @Override
    public String instructions(Caller caller) {
        String id = caller.role();
        return id == null
                ? ""
                : roles.of(caller).find(id).map(role -> RolePrompt.of(role, "")).orElse("");
    }

    @Override
    public List<String> warnings(Caller caller) {
        String id = caller.role();
        if (id == null) {
            return List.of();
        }
        try {
            RoleSet all = roles.of(caller);
            String folder = all.rootOf(all.require(id)).folder() + File.separator;
            return all.findings().stream()
                    .filter(finding -> finding.subject().startsWith(folder))
                    .map(finding -> Texts.oneLine(finding.sentence()))
                    .toList();
        } catch (Failure missing) {
            return List.of("every call will be refused: " + missing.reason() + "; " + missing.nextStep());
        }
    }

    /** Throws {@code policy_denied} unless that role may make the call. An unknown role may make none. */
    public void check(Call call, String role) {
        roles.of(call.caller())
                .require(role)
                .policy()
                .refusal(call.tool().name(), call.arguments(), CallPlace.of(call.caller()))
                .ifPresent(refusal -> {
                    throw refusal.failure();
                });
    }
}
