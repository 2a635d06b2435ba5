package dev.deskhand.desktop.element;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.failure.SendTracker;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.driver.Elements.Verb;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** One element during one action: it is read afresh whenever its state matters. */
final class LiveElement {
    /** Programs apply a change some time after they have accepted it. */
    private static final Duration READ_BACK = Duration.ofSeconds(3);

    final ElementReader reader;
    final Deadline deadline;
    final SendTracker sent;
    private final TreeQuery query;
    private ElementTree tree;

    LiveElement(ElementReader reader, String id, Deadline deadline) {
        this(reader, id, new SendTracker(), deadline);
    }

    LiveElement(ElementReader reader, String id, SendTracker sent, Deadline deadline) {
        this.sent = sent;
        this.reader = reader;
        this.deadline = deadline;
        // Deep enough for a label that names the element, or the options of a combo box.
        this.query = TreeQuery.of(new ElementScope.Under(id))
                .limitedTo(40, 4)
                .withValues(EnumSet.allOf(ElementRole.class), ElementActor.MOST_TEXT + 1);
        this.tree = reader.readWithSecrets(query, deadline);
    }

    /** Another element that the same action works. */
    LiveElement other(Element element) {
        return new LiveElement(reader, element.id(), sent, deadline);
    }

    /** The program that it belongs to; the focused one if that is unknown. */
    ElementScope program() {
        return tree.pid() == 0 ? new ElementScope.Foreground() : new ElementScope.AppWithPid(tree.pid());
    }

    /** Its window, or else its program. */
    ElementScope surroundings() {
        return tree.window() == null ? program() : new ElementScope.InWindow(tree.window());
    }

    boolean isIn(Window window) {
        return tree.window() != null ? window.id() == tree.window() : window.pid() == tree.pid();
    }

    /** As last read. Its value may be a secret. */
    Element element() {
        return tree.root();
    }

    ElementTree tree() {
        return tree;
    }

    Element shown() {
        return reader.cleaned(tree).root();
    }

    String label() {
        return reader.refs().label(shown());
    }

    Element refresh() {
        tree = reader.readWithSecrets(query, deadline);
        return element();
    }

    Desktop desktop() {
        return reader.desktop();
    }

    boolean offers(Verb verb) {
        return desktop().elements().verbs(element().id(), deadline).contains(verb);
    }

    /** False if the element has no such action. */
    boolean ask(Verb verb, String text) {
        Supplier<Boolean> asking = () -> desktop().elements().perform(element().id(), verb, text, deadline);
        return (verb == Verb.REVEAL || verb == Verb.FOCUS) ? asking.get() : sent.send(asking, taken -> taken);
    }

    /** Whether the condition comes to hold within a few seconds. */
    boolean comesTo(Predicate<Element> condition) {
        return soon(() -> condition.test(refresh()));
    }

    /** The same for a condition that does its own reading. */
    boolean soon(BooleanSupplier condition) {
        return reader.until(
                condition, deadline.within(deadline.remaining().dividedBy(2)).within(READ_BACK), deadline);
    }

    /** Whether it leaves the screen, or ceases to exist, within a few seconds. Its program may end with it. */
    boolean goes() {
        return Failure.tolerating(
                        Set.of(Code.STALE_REF, Code.NO_SUCH_APP), () -> comesTo(now -> !now.is(ElementState.VISIBLE)))
                .orElse(true);
    }
}
