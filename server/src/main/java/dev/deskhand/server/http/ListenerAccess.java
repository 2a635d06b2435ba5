package dev.deskhand.server.http;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Where a listener binds and whom it admits.
 *
 * @param port 0 takes any free one
 * @param names what a request's {@code Host} may say, besides loopback and the address that it arrived at
 */
public record ListenerAccess(InetAddress address, int port, Set<String> names, AccessToken token) {
    private static final int SHORTEST_WIDE_TOKEN = 16;

    public ListenerAccess {
        names = names.stream().map(name -> name.toLowerCase(Locale.ROOT)).collect(Collectors.toUnmodifiableSet());
        if (port < 0 || port > 65535) {
            throw Failure.invalid(port + " is not a port", "give 1 to 65535, or 0 for any free one");
        }
        if (!address.isLoopbackAddress() && (!token.chosen() || token.secret().length() < SHORTEST_WIDE_TOKEN)) {
            throw new Failure(
                    Code.POLICY_DENIED,
                    "other machines could reach " + address.getHostAddress(),
                    "set DESKHAND_TOKEN to a secret of at least " + SHORTEST_WIDE_TOKEN
                            + " characters, or leave --host out");
        }
    }

    /** The address of a host name. An empty one is refused, since programs disagree on what it means. */
    public static InetAddress resolve(String host) {
        if (host.isBlank()) {
            throw Failure.invalid("the host name is empty", "name an address, or leave --host out for loopback");
        }
        try {
            return InetAddress.getByName(host);
        } catch (UnknownHostException _) {
            throw Failure.invalid(Texts.quote(host) + " is not a known host", "name an address of this machine");
        }
    }

    public ListenerAccess onAnyPort() {
        return new ListenerAccess(address, 0, names, token);
    }
}
