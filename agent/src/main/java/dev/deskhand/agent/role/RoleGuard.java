package dev.deskhand.agent.role;

import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Interceptor;
import dev.deskhand.core.tool.Result;
import java.util.List;
import java.util.Optional;

/** Refuses a call unless the caller's role allows it, and every role that this one call is attributed to. */
public record RoleGuard(Roles roles, List<Attribution> attributions) implements Interceptor {
    /** Tells in whose name a call is made, where one caller serves several agents. A step has its call's meta. */
    public interface Attribution {
        /** The role's id, if any. A failure thrown here refuses the call. */
        Optional<String> roleOf(Call call);
    }

    public RoleGuard(Roles roles, Attribution... attributions) {
        this(roles, List.of(attributions));
    }

    @Override
    public Result intercept(Call call, Chain chain) {
        Optional.ofNullable(call.caller().role()).ifPresent(role -> check(call, role));
        for (Attribution attribution : attributions) {
            attribution.roleOf(call).ifPresent(role -> check(call, role));
        }
        return chain.proceed(call);
    }

    /** Throws {@code policy_denied} unless that role may make the call. An unknown role may make none. */
    public void check(Call call, String role) {
        roles.of(call.caller()).require(role).policy().check(call.tool().name());
    }
}
