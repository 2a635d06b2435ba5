package dev.deskhand.drivers.remote;

import java.net.URI;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How an executor is reached.
 *
 * @param label what failures call it
 * @param way gives the address for each new connection, since a tunnel serves only one
 * @param container the name that cua's authentication asks for
 */
public record ExecutorAddress(
        String label,
        Supplier<URI> way,
        HttpClient http,
        @Nullable String token,
        String container,
        Duration connectLimit) {
    @Override
    public String toString() {
        return label;
    }
}
