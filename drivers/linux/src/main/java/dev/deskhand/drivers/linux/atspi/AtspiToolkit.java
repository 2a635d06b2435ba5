package dev.deskhand.drivers.linux.atspi;

import java.util.Locale;

/** The toolkits whose habits differ. */
enum AtspiToolkit {
    GTK3,
    /** Knows no screen positions, and calls every widget visible whether it is shown or not. */
    GTK4,
    QT,
    CHROMIUM,
    GECKO,
    SWING,
    OTHER;

    static AtspiToolkit of(String name, String version) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "gtk", "gail" -> version.startsWith("2.") || version.startsWith("3.") ? GTK3 : GTK4;
            case "qt" -> QT;
            case "chromium" -> CHROMIUM;
            case "gecko" -> GECKO;
            case "j2se-access-bridge" -> SWING;
            default -> OTHER;
        };
    }

    /** In a page, an element may be drawn outside its parent, and so be on screen when the parent is not. */
    boolean isWeb() {
        return this == CHROMIUM || this == GECKO;
    }

    /** Whether one object stands for different rows as a list is scrolled or sorted. */
    boolean recyclesRows() {
        return this == GTK4 || this == QT;
    }
}
