package dev.deskhand.drivers.remote.guest;

import dev.deskhand.desktop.session.GuestSettings;
import org.jspecify.annotations.Nullable;

/** The settings that say where a provider's guests are. It is stored in tickets. */
public record GuestSite(@Nullable String engine, @Nullable String context, String namespace) {
    static GuestSite of(GuestSettings settings) {
        return new GuestSite(settings.containerEngine(), settings.kubernetesContext(), settings.kubernetesNamespace());
    }
}
