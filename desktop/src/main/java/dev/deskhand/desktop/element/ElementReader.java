package dev.deskhand.desktop.element;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.selector.Selector;
import dev.deskhand.desktop.selector.Selector.Match;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.LabelInference;
import dev.deskhand.ui.tree.SecretFields;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/**
 * Reads and searches one desktop's elements. No tree leaves it with a secret in it.
 *
 * @param startUp how long a program that is not there yet gets to appear
 */
public record ElementReader(Desktop desktop, ElementRefs refs, Duration startUp) {
    /** A program registers its tree a little after it shows its window. */
    private static final Duration START_UP = Duration.ofSeconds(3);

    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration LEAST_PAUSE = Duration.ofMillis(15);
    private static final Set<Code> NOT_YET = EnumSet.of(Code.NO_SUCH_APP, Code.NO_TREE);
    private static final Set<Code> GONE = EnumSet.of(Code.NO_SUCH_APP, Code.NO_SUCH_WINDOW, Code.STALE_REF);

    /** The outcome of a search. */
    public record Found(ElementTree tree, List<Match> matches) {}

    /** The reader with the session's one table of refs. */
    public static ElementReader of(DesktopSession session) {
        return new ElementReader(session.desktop(), session.attachment(ElementRefs.class, ElementRefs::new), START_UP);
    }

    /** The tree as it is at this moment. */
    public ElementTree read(TreeQuery query, Deadline deadline) {
        return cleaned(readWithSecrets(query, deadline));
    }

    /** The tree, after a short wait for a program that has only just started. One with nothing in it is a failure. */
    public ElementTree readWhenReady(TreeQuery query, Deadline deadline) {
        return await(query, Duration.ZERO, _ -> true, deadline);
    }

    /** Searches until something matches or {@code wait} has passed. No match is no failure. */
    public Found find(TreeQuery query, Selector selector, Duration wait, Deadline deadline) {
        TreeQuery narrowed = withValuesFor(selector, query);
        ElementTree tree =
                await(narrowed, wait, read -> !selector.matches(read.root()).isEmpty(), deadline);
        return new Found(tree, selector.matches(tree.root()));
    }

    /**
     * Searches until a whole tree has no match, or {@code wait} has passed.
     *
     * @return the last search; nothing if the scope itself is gone
     */
    public Optional<Found> findNoMore(TreeQuery query, Selector selector, Duration wait, Deadline deadline) {
        Deadline patience = deadline.within(wait);
        TreeQuery narrowed = withValuesFor(selector, query);
        while (true) {
            CompletableFuture<?> change = wait.isZero()
                    ? new CompletableFuture<>()
                    : desktop.elements().nextChange(deadline);
            try {
                ElementTree tree = read(narrowed, deadline);
                var found = new Found(tree, selector.matches(tree.root()));
                if ((found.matches.isEmpty() && tree.cuts().isEmpty()) || patience.expired()) {
                    return Optional.of(found);
                }
            } catch (Failure failure) {
                if (GONE.contains(failure.code())) {
                    return Optional.empty();
                } else if (failure.code() != Code.NO_TREE || patience.expired()) {
                    throw failure;
                }
            }
            pause(change, patience);
        }
    }

    private static TreeQuery withValuesFor(Selector selector, TreeQuery query) {
        return query.withValues(
                selector.valuedRoles(), selector.needsWholeTexts() ? TreeQuery.WHOLE_VALUE : query.valueChars());
    }

    /** For comparing a field with what was put into it. An element read by itself keeps the label it was shown with. */
    ElementTree readWithSecrets(TreeQuery query, Deadline deadline) {
        ElementTree tree = desktop.elements().read(query, deadline);
        Element root = LabelInference.inferredIn(tree.root());
        ElementRefs.Known known = refs.withId(root.id()).orElse(null);
        if (known != null && known.role() != root.role()) {
            throw new Failure(
                    Code.STALE_REF,
                    "ref " + refs.of(known) + " is no longer a " + known.role(),
                    "get a new ref from computer_observe");
        }
        return tree.withRoot(known != null && root.name().isEmpty() ? root.withName(known.name()) : root);
    }

    ElementTree cleaned(ElementTree tree) {
        boolean wasSecret =
                refs.withId(tree.root().id()).filter(ElementRefs.Known::secret).isPresent();
        return tree.withRoot(wasSecret ? SecretFields.withheld(tree.root()) : SecretFields.removedFrom(tree.root()));
    }

    /** Looks again after each change, and tells whether the condition came to hold within {@code patience}. */
    public boolean until(BooleanSupplier condition, Deadline patience, Deadline deadline) {
        while (true) {
            CompletableFuture<?> change = desktop.elements().nextChange(deadline);
            if (condition.getAsBoolean()) {
                return true;
            } else if (patience.expired()) {
                return false;
            }
            pause(change, patience);
        }
    }

    /** Waits for a change, but not for long, since not every toolkit announces every change. */
    private static void pause(CompletableFuture<?> change, Deadline patience) {
        if (change.isDone()) {
            // A program that changes without end must not be read without rest.
            patience.idle(LEAST_PAUSE);
        } else {
            var _ = patience.within(POLL).completes(change);
        }
    }

    private ElementTree await(TreeQuery query, Duration wait, Predicate<ElementTree> enough, Deadline deadline) {
        Deadline patience = deadline.within(wait);
        Duration half = deadline.remaining().dividedBy(2);
        Deadline forProgram =
                wait.compareTo(startUp) > 0 ? patience : deadline.within(half).within(startUp);
        CompletableFuture<?> change = CompletableFuture.completedFuture(true);
        while (true) {
            Deadline limit = patience;
            try {
                ElementTree tree = requireContent(read(query, deadline));
                if (tree.cuts().contains(ElementTree.Cut.WITHHELD)) {
                    limit = forProgram;
                }
                if (limit.expired()
                        || (enough.test(tree) && !(wait.isZero() && tree.cuts().contains(ElementTree.Cut.WITHHELD)))) {
                    return tree;
                }
            } catch (Failure failure) {
                // A program that was too busy for one read may answer the next, if the caller wants to wait.
                limit = failure.code() == Code.TIMEOUT ? patience : forProgram;
                if ((failure.code() != Code.TIMEOUT && !NOT_YET.contains(failure.code()))
                        || limit.expired()
                        || failure.details().containsKey(Elements.UNREACHABLE)) {
                    throw failure;
                }
            }
            pause(change, limit);
            change = desktop.elements().nextChange(deadline);
        }
    }

    private static ElementTree requireContent(ElementTree tree) {
        Element root = tree.root();
        boolean bare =
                root.children().stream().allMatch(window -> window.children().isEmpty());
        boolean whole = Set.of(ElementTree.Cut.WITHHELD).containsAll(tree.cuts()) && tree.offscreen() == 0;
        if (root.role() != ElementRole.APPLICATION || !bare || !whole) {
            return tree;
        }
        String exposed = root.children().isEmpty() ? "no window" : "its window and nothing inside it";
        throw new Failure(
                Code.NO_TREE,
                Texts.quote(tree.app(), 60) + " exposes " + exposed,
                "computer_read recognises its text, and computer_screenshot shows it; Chromium and Electron programs need --force-renderer-accessibility, which computer_launch adds");
    }
}
