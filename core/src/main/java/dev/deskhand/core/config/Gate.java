package dev.deskhand.core.config;

import java.util.List;
import java.util.stream.Stream;

/**
 * What the configuration files say about one family of tools.
 *
 * @param vetoes why it is off, each naming a file and line; any one of them wins
 * @param requested whether some file turns it on outright
 */
public record Gate(List<String> vetoes, boolean requested) {
    public static final Gate UNDECIDED = new Gate(List.of(), false);

    public boolean open() {
        return vetoes.isEmpty();
    }

    public Gate and(Gate other) {
        return new Gate(
                Stream.concat(vetoes.stream(), other.vetoes.stream()).distinct().toList(),
                requested || other.requested);
    }

    public static Gate vetoed(String why) {
        return new Gate(List.of(why), false);
    }
}
