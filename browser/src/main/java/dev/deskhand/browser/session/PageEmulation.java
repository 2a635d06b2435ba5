package dev.deskhand.browser.session;

import dev.deskhand.browser.engine.BrowserTab;
import dev.deskhand.browser.engine.Emulation;
import dev.deskhand.browser.engine.Emulation.Permission;
import dev.deskhand.browser.policy.BrowserPolicy;
import dev.deskhand.core.time.Deadline;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What one page has been told to emulate, and the permissions that its origins were granted. */
public final class PageEmulation {
    private record Grant(String origin, Permission permission) {}

    private final BrowserTab tab;
    private final Set<Grant> grants = ConcurrentHashMap.newKeySet();
    private volatile Emulation emulation = Emulation.NONE;
    private volatile Set<Permission> permissions = Set.of();

    PageEmulation(BrowserTab tab) {
        this.tab = tab;
    }

    public Emulation current() {
        return emulation;
    }

    public Set<Permission> permissions() {
        return permissions;
    }

    public void change(Emulation next, Set<Permission> wanted, Deadline deadline) {
        tab.emulate(emulation, next, deadline);
        emulation = next;
        for (Grant grant : List.copyOf(grants)) {
            if (!wanted.contains(grant.permission)) {
                tab.permit(grant.origin, grant.permission, false, deadline);
                grants.remove(grant);
            }
        }
        grant(wanted, tab.navigation().url(), deadline);
        permissions = Set.copyOf(wanted);
    }

    /** Permissions go only to origins that the caller opens, never to wherever a link leads. */
    public void grantTo(String url, Deadline deadline) {
        grant(permissions, url, deadline);
    }

    private void grant(Set<Permission> wanted, String url, Deadline deadline) {
        for (Permission permission : wanted) {
            BrowserPolicy.originOf(url)
                    .map(origin -> new Grant(origin, permission))
                    .filter(grant -> !grants.contains(grant))
                    .ifPresent(grant -> {
                        tab.permit(grant.origin, permission, true, deadline);
                        grants.add(grant);
                    });
        }
    }
}
