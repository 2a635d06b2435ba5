package dev.deskhand.desktop.tools;

import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.element.DragEnd;
import dev.deskhand.desktop.element.ElementReader;
import dev.deskhand.desktop.element.OnlyMatch;
import dev.deskhand.desktop.element.ScopeArguments;
import dev.deskhand.desktop.selector.Selector;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The arguments that name the ends of a drag as elements. */
record DragElements(
        @Arg(min = 0, max = 100) @Nullable String fromRef,
        @Arg(min = 0, max = 100) @Nullable String toRef,
        @Arg(min = 0) @Nullable String fromSelector,
        @Arg(min = 0) @Nullable String toSelector) {

    /** Each is empty where the call names no element. */
    record Ends(Optional<TextTarget.Located> from, Optional<TextTarget.Located> to) {}

    int namingStart() {
        return (fromRef == null ? 0 : 1) + (fromSelector == null ? 0 : 1);
    }

    int namingEnd() {
        return (toRef == null ? 0 : 1) + (toSelector == null ? 0 : 1);
    }

    /** The start comes into view last, since it must be on top; both are then looked at as they are. */
    Ends locate(ElementReader reader, @Nullable Long window, boolean dryRun, Deadline deadline) {
        var within = new ScopeArguments(null, null, window, null, null, null);
        Optional<DragEnd> from = end(fromRef, fromSelector, reader, within, deadline);
        Optional<DragEnd> to = end(toRef, toSelector, reader, within, deadline);
        if (!dryRun) {
            to.ifPresent(DragEnd::bringIntoView);
            from.ifPresent(DragEnd::bringIntoView);
        }
        Function<DragEnd, TextTarget.Located> located =
                end -> new TextTarget.Located(dryRun ? end.middle() : end.point(), ", on " + end.label());
        return new Ends(from.map(located), to.map(located));
    }

    private static Optional<DragEnd> end(
            @Nullable String ref,
            @Nullable String selector,
            ElementReader reader,
            ScopeArguments within,
            Deadline deadline) {
        return Optional.ofNullable(ref)
                .map(given -> reader.refs().resolve(given).id())
                .or(() -> Optional.ofNullable(selector)
                        .map(given -> OnlyMatch.of(reader, Selector.parse(given), within, deadline)
                                .element()
                                .id()))
                .map(id -> new DragEnd(reader, id, deadline));
    }
}
