package dev.deskhand.codex.plan;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Spelling;
import dev.deskhand.core.text.Texts;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Why something was not stored.
 *
 * @param code such as {@code unknown-key}
 * @param path the place in the declaration or the arguments, such as {@code nodes[2].agent}
 */
public record GraphRefusal(String code, String message, String path) {
    private static final int MAX_SHOWN = 10;

    public Failure failure(String nextStep) {
        return failure(List.of(this), nextStep);
    }

    public static Failure failure(List<GraphRefusal> refusals, String nextStep) {
        String shown =
                refusals.stream().limit(MAX_SHOWN).map(GraphRefusal::toString).collect(Collectors.joining(" | "));
        String more = refusals.size() > MAX_SHOWN ? " | and " + (refusals.size() - MAX_SHOWN) + " more" : "";
        return new Failure(Code.GRAPH_REFUSED, shown + more, "nothing was stored, so " + nextStep)
                .with("refusals", List.copyOf(refusals.subList(0, Math.min(100, refusals.size()))));
    }

    /** Says that a name is none of those known, and which may be meant. */
    public static String noneOf(String name, String what, Collection<String> known) {
        String hint = known.size() > 12
                ? Spelling.advice(name, known, "the nearest is ", "none is like it")
                : known.isEmpty() ? "there are none" : "there are: " + String.join(", ", known);
        return Texts.quote(name, 128) + " is not " + what + " (" + hint + ")";
    }

    @Override
    public String toString() {
        return Texts.oneLine(code + (path.isEmpty() ? "" : " at " + path) + ": " + message);
    }
}
