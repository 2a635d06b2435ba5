package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.drivers.linux.dbus.DbusValue;
import dev.deskhand.ui.tree.ElementState;
import org.jspecify.annotations.Nullable;

/** The AT-SPI states that matter here, by their place in the state set. */
enum AtspiState {
    ACTIVE(1, ElementState.ACTIVE),
    BUSY(3, ElementState.BUSY),
    CHECKED(4, null),
    DEFUNCT(6, null),
    EDITABLE(7, null),
    ENABLED(8, ElementState.ENABLED),
    EXPANDABLE(9, ElementState.EXPANDABLE),
    EXPANDED(10, ElementState.EXPANDED),
    FOCUSABLE(11, ElementState.FOCUSABLE),
    FOCUSED(12, ElementState.FOCUSED),
    ICONIFIED(15, ElementState.MINIMIZED),
    MODAL(16, ElementState.MODAL),
    MULTI_LINE(17, null),
    MULTISELECTABLE(18, null),
    PRESSED(20, null),
    SELECTABLE(22, ElementState.SELECTABLE),
    SELECTED(23, ElementState.SELECTED),
    /** GTK 4 sets only this one. */
    SENSITIVE(24, ElementState.ENABLED),
    SHOWING(25, null),
    VERTICAL(29, null),
    VISIBLE(30, null),
    MANAGES_DESCENDANTS(31, null),
    INDETERMINATE(32, null),
    REQUIRED(33, ElementState.REQUIRED),
    CHECKABLE(41, null),
    READ_ONLY(43, null);

    /** Ours, where one means exactly the same. */
    final @Nullable ElementState same;

    private final int place;

    AtspiState(int place, @Nullable ElementState same) {
        this.same = same;
        this.place = place;
    }

    /** A state set, which travels as two words. */
    static long setOf(DbusValue words) {
        return (words.at(0).number() & 0xFFFFFFFFL) | (words.at(1).number() << 32);
    }

    long bit() {
        return 1L << place;
    }

    boolean in(long set) {
        return (set >>> place & 1) == 1;
    }
}
