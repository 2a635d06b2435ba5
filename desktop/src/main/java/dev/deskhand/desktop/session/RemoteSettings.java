package dev.deskhand.desktop.session;

import dev.deskhand.core.schema.Arg;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which other machines and images may be used, and how they are trusted. */
public record RemoteSettings(
        @Arg(value = "Token for each endpoint", orElse = "{}", verbatim = true)
        Map<String, String> endpointTokens,

        @Arg(value = "PEM file to trust for each wss endpoint, instead of the system's authorities", orElse = "{}")
        Map<String, String> endpointCertificates,

        @Arg(
                value = "cua's container name for each endpoint, where it is not the host name's first part",
                orElse = "{}")
        Map<String, String> endpointContainers,

        @Arg(value = "The only endpoints that a model may name; * stands for part of a name", min = 0) @Nullable
        List<String> allowedEndpoints,

        @Arg(value = "The only images that a model may name; * stands for part of a name", min = 0) @Nullable
        List<String> allowedImages) {

    public RemoteSettings {
        Stream.of(endpointTokens, endpointCertificates, endpointContainers)
                .forEach(map -> map.keySet().forEach(EndpointUrl::parse));
    }

    public Optional<String> tokenFor(EndpointUrl endpoint) {
        return entryFor(endpoint, endpointTokens);
    }

    public Optional<String> certificateFor(EndpointUrl endpoint) {
        return entryFor(endpoint, endpointCertificates);
    }

    public String containerFor(EndpointUrl endpoint) {
        return entryFor(endpoint, endpointContainers)
                .orElseGet(() -> endpoint.uri().getHost().split("\\.")[0]);
    }

    /** Whether a model may name this endpoint; {@code confined} is for a caller that runs with --sandbox. */
    boolean allows(EndpointUrl endpoint, boolean confined) {
        return allowedEndpoints == null
                ? !confined || tokenFor(endpoint).isPresent()
                : allowedEndpoints.stream().anyMatch(endpoint::fits);
    }

    boolean allowsImage(String image, boolean confined) {
        return allowedImages == null
                ? !confined
                : allowedImages.stream().anyMatch(pattern -> WildcardPattern.matches(pattern, image));
    }

    @Override
    public String toString() {
        return "RemoteSettings";
    }

    private static Optional<String> entryFor(EndpointUrl endpoint, Map<String, String> entries) {
        return entries.entrySet().stream()
                .filter(entry -> EndpointUrl.parse(entry.getKey()).equals(endpoint))
                .map(Map.Entry::getValue)
                .findFirst();
    }
}
