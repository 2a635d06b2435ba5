package dev.deskhand.drivers.remote.guest;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.deskhand.core.text.Nonces;

/** What finds a guest again. It is stored, so released field names never change. */
record GuestTicket(
        @JsonProperty("provider") String provider,
        @JsonProperty("name") String name,
        @JsonProperty("token") String token,
        @JsonProperty("site") GuestSite site) {

    static GuestTicket fresh(String provider, GuestSite site) {
        return new GuestTicket(provider, "deskhand-" + Nonces.ofBytes(6), Nonces.ofBytes(32), site);
    }

    @Override
    public String toString() {
        return name;
    }
}
