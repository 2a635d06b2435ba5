package dev.deskhand.drivers.macos;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.ScreenCapture;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.geometry.Size;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What macOS is asked, with no decisions. Methods may block. */
public interface MacSystem {
    /** A display, with its size in pixels. */
    record Monitor(int id, Rect bounds, Size pixels, boolean main) {}

    /** A window as the window server lists it. Without Screen Recording its title is empty. */
    record ListedWindow(long id, String title, String owner, long pid, Rect bounds, int layer, boolean onScreen) {}

    /** A key by its code, with the modifier flags that a character needs. */
    record KeyStroke(int code, long flags) {}

    /** An event to post. Types, buttons, codes and flags are Quartz's. */
    sealed interface Event {
        record Mouse(int type, Point at, int button, int click, long flags) implements Event {}

        /** In lines; positive is up and left. */
        record Wheel(int vertical, int horizontal, long flags) implements Event {}

        /** Text that is not empty replaces what the key would type. */
        record Key(int code, boolean down, long flags, String text) implements Event {}
    }

    boolean mayCapture();

    boolean isTrusted();

    void askToCapture();

    void askToBeTrusted();

    boolean isLocked();

    List<Monitor> monitors();

    /** All of a monitor, in its pixels. */
    ScreenCapture capture(Monitor monitor, Deadline deadline);

    /** Topmost first, either those on screen or all. */
    List<ListedWindow> windows(boolean onScreenOnly);

    AxElement application(long pid);

    Point pointer();

    void post(List<Event> events, Deadline deadline);

    /** The characters of the layout that shortcuts go by. */
    Map<Integer, KeyStroke> layout(Deadline deadline);

    /** Whether that key is down with at least those flags. */
    boolean isDown(KeyStroke stroke);

    List<String> pasteboardTypes(Deadline deadline);

    Optional<String> pasteboardText(Deadline deadline);

    boolean setPasteboardText(String text, Deadline deadline);
}
