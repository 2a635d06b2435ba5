package dev.deskhand.agent.role;

import dev.deskhand.core.tool.Finding;
import java.util.function.Consumer;

/** A further check that {@code deskhand doctor} makes of every role and child, trusted or not. It runs nothing. */
public interface RoleCheck {
    void check(Role role, RoleSet roles, Consumer<Finding> report);
}
