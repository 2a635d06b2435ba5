package dev.deskhand.desktop.driver;

import dev.deskhand.core.text.Texts;
import dev.deskhand.ui.geometry.Rect;

/**
 * A top-level window.
 *
 * @param app the name of the program that owns it; empty if unknown
 * @param pid the owner's process id on the machine that runs Deskhand or the executor, also for bubblewrap; 0 if unknown
 * @param bounds its content, without the manager's title bar or a shadow that it draws itself
 * @param visible false while it is minimised or on another workspace
 * @param modal whether the window system knows it to block another window
 */
public record Window(
        long id,
        String title,
        String app,
        long pid,
        Rect bounds,
        boolean focused,
        boolean visible,
        boolean minimized,
        boolean maximized,
        boolean modal) {
    public Window(
            long id,
            String title,
            String app,
            long pid,
            Rect bounds,
            boolean focused,
            boolean visible,
            boolean minimized,
            boolean maximized) {
        this(id, title, app, pid, bounds, focused, visible, minimized, maximized, false);
    }

    /** Names its program, for a sentence. */
    public String owner() {
        return Texts.quote(app.isEmpty() ? title : app, 60) + " (window " + id + (pid == 0 ? "" : ", pid " + pid) + ")";
    }

    /** On a desktop that does not tell where its windows are. Its bounds have no area. */
    public static Window unplaced(
            long id, String title, String app, long pid, boolean focused, boolean minimized, boolean maximized) {
        return new Window(id, title, app, pid, new Rect(0, 0, 0, 0), focused, !minimized, minimized, maximized);
    }
}
