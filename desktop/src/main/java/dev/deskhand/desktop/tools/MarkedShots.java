package dev.deskhand.desktop.tools;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.Scope;
import dev.deskhand.desktop.driver.Tree;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.screenshot.Camera;
import dev.deskhand.desktop.screenshot.Shot;
import dev.deskhand.desktop.screenshot.Subject;
import dev.deskhand.desktop.screenshot.Viewport;
import dev.deskhand.desktop.session.Session;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.imaging.Imaging;
import dev.deskhand.ui.imaging.Raster;
import dev.deskhand.ui.marks.Marks;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.Outline;
import dev.deskhand.ui.tree.Role;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pictures of a tree's place on the screen, with refs drawn on the controls that can be seen. */
record MarkedShots(Camera camera) {
    /** Marks on these would hide more than they tell. */
    private static final Set<Role> UNMARKED = EnumSet.of(
            Role.WINDOW,
            Role.DIALOG,
            Role.ALERT,
            Role.GROUP,
            Role.SPLIT_GROUP,
            Role.WEB_AREA,
            Role.STATIC_TEXT,
            Role.HEADING,
            Role.LIST,
            Role.TABLE,
            Role.TABLE_ROW,
            Role.TAB_GROUP,
            Role.TOOLBAR,
            Role.MENU_BAR,
            Role.NAVIGATION,
            Role.STATUS);

    Shot plain(Session session, Scope scope, Deadline deadline) {
        return camera.take(session, subject(scope), Camera.Film.of(session.settings()), deadline);
    }

    Shot of(
            Session session,
            Scope scope,
            Tree tree,
            List<Outline.Entry> entries,
            Function<Element, String> labels,
            Deadline deadline) {
        Camera.Film film = Camera.Film.of(session.settings());
        List<Marks.Mark> marks = entries.isEmpty()
                ? List.of()
                : marks(tree, entries, labels, session.desktop().windows().list(deadline));
        Subject subject = scope instanceof Scope.InWindow
                ? subject(scope)
                : monitorOf(tree, session.desktop().screen().displays(deadline));
        return camera.take(session, subject, deadline, (framing, raster) -> {
            if (marks.isEmpty()) {
                return camera.develop(framing, raster, film);
            }
            // Drawn after scaling, so that the letters stay sharp.
            Size size = film.longEdge() == 0 ? raster.size() : raster.size().fitting(film.longEdge());
            Raster scaled = size.equals(raster.size()) ? raster : Imaging.scale(raster, size);
            var view = new Viewport(framing.area(), size);
            Marks.draw(
                    scaled,
                    marks.stream()
                            .map(mark -> new Marks.Mark(mark.label(), view.toImage(mark.area())))
                            .toList(),
                    view.scaleX() < 0.9 ? 1 : 2);
            return camera.develop(framing, scaled, film);
        });
    }

    private static Subject subject(Scope scope) {
        return scope instanceof Scope.InWindow(long id) ? new Subject.OfWindow(id) : new Subject.Main();
    }

    private static Subject monitorOf(Tree tree, List<Display> displays) {
        return tree.root().flattened().stream()
                .flatMap(element -> Stream.ofNullable(element.bounds()))
                .limit(1)
                .flatMap(bounds ->
                        displays.stream().filter(display -> display.bounds().contains(bounds.center())))
                .findFirst()
                .<Subject>map(display -> new Subject.Monitor(display.id()))
                .orElseGet(Subject.Main::new);
    }

    private static List<Marks.Mark> marks(
            Tree tree, List<Outline.Entry> entries, Function<Element, String> labels, List<Window> windows) {
        var marks = new ArrayList<Marks.Mark>();
        Long own = tree.window();
        for (Outline.Entry entry : entries) {
            Element element = entry.element();
            Rect bounds = element.bounds();
            if (bounds != null && entry.depth() == 0 && element.role().isWindow()) {
                own = windowAt(bounds, tree.pid(), windows);
            }
            if (bounds != null && !UNMARKED.contains(element.role()) && !isCovered(bounds.center(), own, windows)) {
                marks.add(new Marks.Mark(labels.apply(element), bounds));
            }
        }
        return marks;
    }

    private static @Nullable Long windowAt(Rect bounds, long pid, List<Window> windows) {
        return windows.stream()
                .filter(window ->
                        window.pid() == pid && bounds.contains(window.bounds().center()))
                .min(Comparator.comparingInt(window -> Math.abs(window.bounds().w() - bounds.w())
                        + Math.abs(window.bounds().h() - bounds.h())))
                .map(Window::id)
                .orElse(null);
    }

    /** The windows come topmost first. */
    private static boolean isCovered(Point point, @Nullable Long own, List<Window> windows) {
        return own != null
                && windows.stream()
                        .takeWhile(window -> window.id() != own)
                        .anyMatch(window -> window.visible() && window.bounds().contains(point));
    }
}
