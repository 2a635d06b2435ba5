package dev.deskhand.desktop.driver;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import java.util.List;

/**
 * A program has taken all keys or all clicks, as an open menu does, whichever window has the focus.
 *
 * @param windows those of that program, topmost first; none if it is the window manager, a screen locker or unknown
 * @param menu whether it shows a menu, and not something like a field's completions, which pass keys on
 * @param popUp whether it shows either, which Escape would close; a password prompt grabs with none
 */
public record InputGrab(List<Window> windows, boolean keys, boolean clicks, boolean menu, boolean popUp) {
    boolean isHeldByOwnerOf(long window) {
        return windows.stream().anyMatch(own -> own.id() == window);
    }

    Failure refusal(boolean ofKeys) {
        String holder = windows.isEmpty()
                ? "the window manager, or a program with no window,"
                : windows.getFirst().owner();
        return new Failure(
                Code.FOCUS_REFUSED,
                holder + (menu ? " has a menu open, which grabs " : " has grabbed ")
                        + (ofKeys ? "the keyboard" : "the pointer") + ", so nothing was sent",
                menu
                        ? "close the menu with computer_key escape and no window_id, then try again"
                        : "see what it shows with computer_screenshot; computer_key escape with no window_id may end it");
    }
}
