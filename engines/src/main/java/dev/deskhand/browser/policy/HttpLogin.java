package dev.deskhand.browser.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;

/** What answers a server's or a proxy's demand for a user name and password. */
public record HttpLogin(String username, String password) {
    /** As the header {@code Authorization: Basic} spells it. */
    String encoded() {
        return Base64.getEncoder().encodeToString((username + ":" + password).getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return "HttpLogin";
    }
}
