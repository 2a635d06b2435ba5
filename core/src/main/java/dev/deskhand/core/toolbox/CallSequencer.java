package dev.deskhand.core.toolbox;

import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.CallOrdering;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/** Hands out the turns of one caller's calls, in the order in which it is asked. */
final class CallSequencer {
    /** Per lane: complete once every call that has held it so far has passed. */
    private final Map<String, CompletableFuture<?>> tails = new HashMap<>();

    synchronized Call.Turn enter(CallOrdering ordering) {
        var ahead = CompletableFuture.allOf(ordering.follows().stream()
                .map(tails::get)
                .filter(Objects::nonNull)
                .toArray(CompletableFuture<?>[]::new));
        var passed = new CompletableFuture<Boolean>();
        // A call that gives up while waiting must not let later ones overtake those still ahead of it.
        ordering.holds().forEach(lane -> tails.merge(lane, passed, CompletableFuture::allOf));
        return new Call.Turn(ahead, passed);
    }
}
