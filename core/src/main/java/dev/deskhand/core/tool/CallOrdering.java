package dev.deskhand.core.tool;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps calls that a client sent without waiting in the order in which they arrived. A call starts once the caller's
 * earlier calls that hold any lane it follows have finished or {@linkplain Call#passTurn passed their turn}.
 */
public record CallOrdering(Set<String> follows, Set<String> holds) {
    public static final CallOrdering NONE = new CallOrdering(Set.of(), Set.of());

    /** For calls that run one after another. */
    public static CallOrdering holding(String lane) {
        return new CallOrdering(Set.of(lane), Set.of(lane));
    }

    /** For calls that wait for the lane's holders and delay nobody. */
    public static CallOrdering following(String lane) {
        return new CallOrdering(Set.of(lane), Set.of());
    }

    public CallOrdering and(CallOrdering other) {
        return new CallOrdering(union(follows, other.follows), union(holds, other.holds));
    }

    private static Set<String> union(Set<String> a, Set<String> b) {
        return Stream.concat(a.stream(), b.stream()).collect(Collectors.toUnmodifiableSet());
    }
}
