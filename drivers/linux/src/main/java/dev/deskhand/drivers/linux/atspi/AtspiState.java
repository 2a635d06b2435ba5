package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.drivers.linux.dbus.DbusValue;

/** The AT-SPI states that matter here, by their place in the state set. */
enum AtspiState {
    ACTIVE(1),
    BUSY(3),
    CHECKED(4),
    DEFUNCT(6),
    EDITABLE(7),
    ENABLED(8),
    EXPANDABLE(9),
    EXPANDED(10),
    FOCUSABLE(11),
    FOCUSED(12),
    ICONIFIED(15),
    MODAL(16),
    MULTI_LINE(17),
    PRESSED(20),
    SELECTABLE(22),
    SELECTED(23),
    SENSITIVE(24),
    SHOWING(25),
    VISIBLE(30),
    INDETERMINATE(32),
    REQUIRED(33),
    CHECKABLE(41),
    READ_ONLY(43);

    private final int place;

    AtspiState(int place) {
        this.place = place;
    }

    /** A state set, which travels as two words. */
    static long setOf(DbusValue words) {
        return (words.at(0).number() & 0xFFFFFFFFL) | (words.at(1).number() << 32);
    }

    boolean in(long set) {
        return (set >>> place & 1) == 1;
    }
}
