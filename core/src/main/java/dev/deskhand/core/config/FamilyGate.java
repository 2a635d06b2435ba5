package dev.deskhand.core.config;

import java.util.List;
import java.util.stream.Stream;

/**
 * What the configuration files say about one family of tools.
 *
 * @param vetoes why it is off, each naming a file and line; any one of them wins
 * @param requested whether some file turns it on outright
 */
public record FamilyGate(List<String> vetoes, boolean requested) {
    public static final FamilyGate UNDECIDED = new FamilyGate(List.of(), false);

    public boolean open() {
        return vetoes.isEmpty();
    }

    public FamilyGate and(FamilyGate other) {
        return new FamilyGate(
                Stream.concat(vetoes.stream(), other.vetoes.stream()).distinct().toList(),
                requested || other.requested);
    }
}
