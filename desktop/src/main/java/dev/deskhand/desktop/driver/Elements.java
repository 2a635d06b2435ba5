package dev.deskhand.desktop.driver;

import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.tree.CellRange;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.TableCells;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Reads and works the elements that programs expose to assistive technology. Each method is one request of plain data,
 * and a program that does not answer delays only the requests that concern it.
 */
public interface Elements {
    /** A detail of a {@code no_tree} failure that concerns the whole desktop, so that waiting for a program is no use. */
    String UNREACHABLE = "accessibility_unreachable";

    /** What an element can be asked to do without the pointer or the keyboard. */
    enum Verb {
        INVOKE,
        SET_VALUE,
        TOGGLE,
        SELECT,
        /** Opens it if it is closed, and closes it if it is open. */
        EXPAND,
        FOCUS,
        /** Scrolls it into view. */
        REVEAL
    }

    /** Whether trees can be read here, and if not what cures it. It changes no setting. */
    DoctorFinding support(Deadline deadline);

    /**
     * The tree as it is now. A scope that names nothing is {@code no_such_app} or {@code stale_ref}; a window whose
     * program exposes nothing is {@code no_tree}.
     */
    ElementTree read(TreeQuery query, Deadline deadline);

    /** A table's cells, on screen or not; an empty range asks how far it is used and what is selected. Nothing if it gives them only as its children, through {@link #read}. */
    Optional<TableCells> cells(String id, CellRange range, Deadline deadline);

    /** The pieces of text that are selected in these elements of one program, in the same order. */
    List<String> selectedText(List<String> ids, Deadline deadline);

    /** What the element says it can do. */
    Set<Verb> verbs(String id, Deadline deadline);

    /**
     * Asks the element once, without checking the effect. A request that was sent but not answered is
     * {@code effect_unknown}.
     *
     * @param text the new value, for {@link Verb#SET_VALUE}
     * @return false if the element has no such action, and so nothing has happened
     */
    boolean perform(String id, Verb verb, String text, Deadline deadline);

    /**
     * What a press at a point within the element's bounds would reach in its place. A pop-up whose content is unknown has
     * an empty id. A driver that cannot tell fails with {@code not_supported}.
     */
    Optional<Element> coverAt(String id, Point point, Deadline deadline);

    /**
     * Selects a piece of the element's own text. A driver that cannot fails with {@code not_supported}.
     *
     * @param earlier how many times the piece occurs before the one that is meant
     * @return whether the element then reports just that as selected
     */
    boolean selectText(String id, String text, int earlier, Deadline deadline);

    /** Completes when some element next changes, after this call returns; never, where the platform does not tell. */
    CompletableFuture<?> nextChange(Deadline deadline);
}
