package dev.deskhand.drivers.remote.guest;

import dev.deskhand.core.text.Nonces;
import dev.deskhand.desktop.session.GuestSettings;
import org.jspecify.annotations.Nullable;

/** What finds a guest again. It is stored, so released field names never change. */
record GuestTicket(String provider, String name, String token, Site site) {
    /** The settings that say where a provider's guests are. */
    record Site(@Nullable String engine, @Nullable String context, String namespace) {
        static Site of(GuestSettings settings) {
            return new Site(settings.containerEngine(), settings.kubernetesContext(), settings.kubernetesNamespace());
        }
    }

    static GuestTicket fresh(String provider, Site site) {
        return new GuestTicket(provider, "deskhand-" + Nonces.ofBytes(6), Nonces.ofBytes(32), site);
    }

    @Override
    public String toString() {
        return name;
    }
}
