package dev.deskhand.app.product;

import dev.deskhand.agent.notification.Notifier;
import dev.deskhand.agent.role.RoleGuard;
import dev.deskhand.agent.role.RoleRegistry;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.time.Lazy;

/** Roles and notifications, of which a process has one each. Making them reads nothing. */
public final class RoleParts implements AutoCloseable {
    private final RoleRegistry roles = new RoleRegistry();

    private final Lazy<Notifier> notifier;

    RoleParts(ChildProcesses children) {
        notifier = new Lazy<>(() -> new Notifier(roles, children));
    }

    public RoleRegistry roles() {
        return roles;
    }

    /** Takes the checks of the blocks that other parts read. */
    public Notifier notifier() {
        return notifier.get();
    }

    /** It must run before anything that acts on a call, hooks included. */
    RoleGuard guard(RoleGuard.Attribution... attributions) {
        return new RoleGuard(roles, attributions);
    }

    @Override
    public void close() {
        notifier.ifMade().ifPresent(Notifier::close);
    }
}
