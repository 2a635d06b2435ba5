package dev.deskhand.server.relay;

import java.util.Arrays;

/**
 * Which Deskhand a process is.
 *
 * @param builtAt tells two builds of one version apart; milliseconds since 1970
 */
public record BuildVersion(String version, long builtAt) {
    public boolean newerThan(BuildVersion other) {
        int order = version.equals(other.version) ? 0 : Arrays.compare(numbers(), other.numbers());
        return order != 0 ? order > 0 : builtAt > other.builtAt;
    }

    private long[] numbers() {
        return Arrays.stream(version.split("[.-]"))
                .takeWhile(part -> part.matches("\\d{1,18}"))
                .mapToLong(Long::parseLong)
                .toArray();
    }
}
