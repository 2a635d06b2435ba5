package dev.deskhand.drivers.remote.guest;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.deskhand.desktop.session.GuestSettings;
import org.jspecify.annotations.Nullable;

/** The settings that say where a provider's guests are. It is stored in tickets. */
public record GuestSite(
        @JsonProperty("engine") @Nullable String engine,
        @JsonProperty("context") @Nullable String context,
        @JsonProperty("namespace") String namespace) {
    static GuestSite of(GuestSettings settings) {
        return new GuestSite(settings.containerEngine(), settings.kubernetesContext(), settings.kubernetesNamespace());
    }
}
