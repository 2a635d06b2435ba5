package dev.deskhand.drivers.common.accessibility;

import dev.deskhand.desktop.driver.Window;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A system's way into the elements of its programs. Methods may block. */
public interface AccessibilityProvider {
    /** The top of a window, or of a menu, which has none. */
    record Root(AccessibleNode node, @Nullable Window window) {}

    /** Names the system's facility. Throws if that cannot be used. */
    String require();

    /** What a program shows, given its windows by their ids. */
    List<Root> roots(long pid, Map<Long, Window> windows);
}
