package dev.deskhand.desktop.wait;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Result;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.element.ElementReader;
import dev.deskhand.desktop.element.ElementReader.Found;
import dev.deskhand.desktop.element.ScopeArguments;
import dev.deskhand.desktop.element.TreeText;
import dev.deskhand.desktop.element.UnexposedParts;
import dev.deskhand.desktop.selector.Selector;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Waits for elements to show, or to go. Hidden ones do not count: programs keep closed menus and dialogs in their trees. */
public record SelectorWait(ElementReader reader, ScopeArguments within, Deadline patience, Deadline deadline) {
    private static final Set<Code> NOT_YET = Set.of(Code.NO_SUCH_APP, Code.NO_TREE);

    public Result await(Selector selector, boolean gone) {
        try {
            return gone ? awaitGone(selector) : awaitShown(selector);
        } catch (Failure failure) {
            if (!NOT_YET.contains(failure.code()) || !patience.expired()) {
                throw failure;
            }
            throw new Failure(
                            Code.TIMEOUT,
                            "after " + patience.limit().toMillis() + " ms " + failure.reason(),
                            failure.nextStep(),
                            failure)
                    .with("timed_out", true);
        }
    }

    private Result awaitShown(Selector selector) {
        Found found = reader.find(query(false), selector, patience.remaining(), deadline);
        if (found.matches().isEmpty()) {
            String near = TreeText.nearMisses(selector, found, reader.refs());
            String why = hidden(selector).orElse(near.isEmpty() ? "" : "; nearest are " + near);
            throw WaitTimeouts.after(
                    patience,
                    "nothing on screen matches in " + Texts.quote(found.tree().app(), 60) + why + unread(found));
        }
        int more = found.matches().size() - 1;
        return Result.of(TreeText.header(found.tree()) + "\n" + first(found)
                        + (more == 0 ? "" : "\nand " + more + " more"))
                .with("matches", found.matches().size())
                .with("ref", reader.refs().of(found.matches().getFirst().element()));
    }

    private Result awaitGone(Selector selector) {
        Found last = reader.findNoMore(query(false), selector, patience.remaining(), deadline)
                .orElse(null);
        if (last == null) {
            return Result.of("Gone, with the program, window or element to look in.")
                    .with("gone", true);
        } else if (!last.matches().isEmpty()) {
            throw WaitTimeouts.after(patience, last.matches().size() + " still match, first " + first(last));
        } else if (!last.tree().cuts().isEmpty()) {
            throw WaitTimeouts.after(patience, "it is not certain that it has gone" + unread(last));
        }
        return Result.of("Nothing on screen matches in "
                        + Texts.quote(last.tree().app(), 60) + ".")
                .with("gone", true)
                .omitting(UnexposedParts.in(last.tree()));
    }

    private Optional<String> hidden(Selector selector) {
        return Failure.tolerating(() -> reader.find(query(true), selector, Duration.ZERO, deadline))
                .filter(found -> !found.matches().isEmpty())
                .map(found -> "; off screen is " + first(found));
    }

    private String unread(Found found) {
        return Stream.concat(
                        TreeText.cuts(found.tree(), query(false)).stream(), UnexposedParts.in(found.tree()).stream())
                .map(omission -> " " + omission)
                .collect(Collectors.joining());
    }

    private String first(Found found) {
        return TreeText.line(found.matches().getFirst(), reader.refs());
    }

    private TreeQuery query(boolean offscreen) {
        return within.query(offscreen, reader.refs(), deadline);
    }
}
