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
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** One element during one action: it is read afresh whenever its state matters. */
final class LiveElement {
    /** Programs apply a change some time after they have accepted it. */
    private static final Duration READ_BACK = Duration.ofSeconds(3);

    private static final Duration WORK = Duration.ofMillis(300);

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
        // Deep enough for a label that names the element, or that shows what a combo box has chosen.
        this.query = TreeQuery.of(new ElementScope.Under(id))
                .limitedTo(40, 8)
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

    /** Waits until the program has handled what it was sent, so that a state that is then unchanged will stay so. */
    void awaitProgram() {
        var _ = Failure.tolerating(
                Set.of(Code.NOT_SUPPORTED, Code.UNSUPPORTED_SESSION, Code.NO_SUCH_WINDOW),
                () -> desktop().windows().awaitProgram(tree.window(), WORK, READ_BACK, deadline));
    }

    /** The elements around it, from its parent outwards. It costs a read of its window. */
    List<Element> ancestors(boolean offscreen) {
        TreeQuery all = TreeQuery.of(surroundings()).withOffscreen(offscreen).withValues(Set.of(), 0);
        var around = new ArrayList<Element>();
        var _ = collectAround(
                reader.read(all.limitedTo(ScopeArguments.WHOLE_TREE_NODES, all.maxDepth()), deadline)
                        .root(),
                around);
        return around;
    }

    private boolean collectAround(Element outer, List<Element> around) {
        boolean inside = outer.children().stream()
                .anyMatch(child -> child.id().equals(element().id()) || collectAround(child, around));
        return inside && around.add(outer);
    }

    /** Whether it leaves the screen, or ceases to exist, within a few seconds. Its program may end with it. */
    boolean goes() {
        return Failure.tolerating(
                        Set.of(Code.STALE_REF, Code.NO_SUCH_APP), () -> comesTo(now -> !now.is(ElementState.VISIBLE)))
                .orElse(true);
    }
}
