package dev.deskhand.browser.engine;

import dev.deskhand.browser.policy.BrowserPolicy;
import dev.deskhand.core.failure.Failure;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** The reasons for a page not to load that a running server does not cure, by their names in Chromium and Firefox. */
public enum LoadError {
    PROXY(
            "PROXY|TUNNEL_CONNECTION|SOCKS_CONNECTION",
            "the proxy cannot be reached or refused it",
            "ask the user to check browser.proxy in Deskhand's configuration"),
    CERTIFICATE(
            "ERR_CERT_|SEC_ERROR_|PKIX_ERROR_|BAD_CERT_DOMAIN|certerror",
            "its certificate is not trusted",
            "if the user trusts that server, ask them to add ORIGIN to browser.insecure_origins in Deskhand's configuration"),
    CLIENT_CERTIFICATE(
            "CLIENT_AUTH_CERT|CERTIFICATE_REQUIRED",
            "its server demands a client certificate",
            "attach with cdp_url to a browser of the user's that has one"),
    TLS("ERR_SSL_|SSL_ERROR_", "no secure connection came about", "check that this port speaks https and not http"),
    LOGIN(
            "INVALID_AUTH_CREDENTIALS|MISSING_AUTH_CREDENTIALS",
            "its server asks for a login by HTTP authentication",
            "open it with browse_open and login"),
    OFFLINE(
            "INTERNET_DISCONNECTED|NS_ERROR_OFFLINE",
            "the page is offline",
            "end that with browse_emulate offline: false, or check the network"),
    NAME("NAME_NOT_RESOLVED|UNKNOWN_HOST", "its host's name is unknown", "check the URL's spelling and the network"),
    PORT("UNSAFE_PORT|PORT_ACCESS_NOT_ALLOWED", "browsers never connect to that port", "serve it on another port"),
    REDIRECTS("TOO_MANY_REDIRECTS|REDIRECT_LOOP", "it redirects without end", "see the steps with browse_network"),
    FILE("FILE_NOT_FOUND", "there is no such file", "check the path");

    /** The key in a failure's details. */
    public static final String DETAIL = "load_error";

    private final Pattern names;
    private final String cause;
    private final String nextStep;

    LoadError(String names, String cause, String nextStep) {
        this.names = Pattern.compile(names);
        this.cause = cause;
        this.nextStep = nextStep;
    }

    public static Optional<LoadError> in(String message) {
        return Arrays.stream(values())
                .filter(error -> error.names.matcher(message).find())
                .findFirst();
    }

    public boolean caused(Failure failure) {
        return toString().equals(failure.details().get(DETAIL));
    }

    public String cause() {
        return cause;
    }

    String nextStep(String url) {
        return nextStep.replace("ORIGIN", BrowserPolicy.originOf(url).orElse("its origin"));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
