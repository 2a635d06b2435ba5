package dev.deskhand.desktop.tools;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.element.ElementReader;
import dev.deskhand.desktop.element.ElementRefs;
import dev.deskhand.desktop.screenshot.CaptureTarget;
import dev.deskhand.desktop.screenshot.DesktopScreenshot;
import dev.deskhand.desktop.screenshot.ScreenCapturer;
import dev.deskhand.desktop.screenshot.Viewport;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.imaging.ImageCodec;
import dev.deskhand.ui.imaging.Raster;
import dev.deskhand.ui.marks.RefMarks;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementOutline;
import dev.deskhand.ui.tree.ElementRole;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pictures of a tree's place on the screen, with refs drawn on the controls that can be seen. */
record MarkedScreenshots(ScreenCapturer capturer, DesktopSession session, Deadline deadline) {

    DesktopScreenshot of(ElementScope scope, ElementTree tree, List<ElementOutline.Entry> entries) {
        var options = ScreenCapturer.EncodeOptions.of(session.settings());
        List<RefMarks.Mark> marks = entries.isEmpty() ? List.of() : marks(tree, entries);
        CaptureTarget target = scope instanceof ElementScope.InWindow
                ? target(scope)
                : monitorOf(tree, session.desktop().screen().displays(deadline));
        return capturer.take(session, target, deadline, (captured, raster) -> {
            if (marks.isEmpty()) {
                return capturer.finish(captured, raster, options);
            }
            // Drawn after scaling, so that the letters stay sharp.
            Size size = options.forSize(raster.size()).sizeOf(raster);
            Raster scaled = size.equals(raster.size()) ? raster : ImageCodec.scale(raster, size);
            var view = new Viewport(captured.area(), size);
            Stream<RefMarks.Mark> placed =
                    marks.stream().map(mark -> new RefMarks.Mark(mark.label(), view.toImage(mark.area())));
            RefMarks.draw(scaled, placed.toList(), view.scaleX() < 0.9 ? 1 : 2);
            return capturer.finish(captured, scaled, options);
        });
    }

    static CaptureTarget target(ElementScope scope) {
        return scope instanceof ElementScope.InWindow(long id)
                ? new CaptureTarget.OfWindow(id)
                : new CaptureTarget.Main();
    }

    private static CaptureTarget monitorOf(ElementTree tree, List<Display> displays) {
        return tree.root().stream()
                .flatMap(element -> Stream.ofNullable(element.bounds()))
                .limit(1)
                .flatMap(bounds ->
                        displays.stream().filter(display -> display.bounds().contains(bounds.center())))
                .findFirst()
                .<CaptureTarget>map(display -> new CaptureTarget.Monitor(display.id()))
                .orElseGet(CaptureTarget.Main::new);
    }

    private List<RefMarks.Mark> marks(ElementTree tree, List<ElementOutline.Entry> entries) {
        List<Window> windows = session.desktop().windows().list(deadline).windows();
        ElementRefs refs = ElementReader.of(session).refs();
        var marks = new ArrayList<RefMarks.Mark>();
        Long own = tree.window();
        for (ElementOutline.Entry entry : entries) {
            Element element = entry.element();
            Rect bounds = element.bounds();
            if (bounds != null && entry.depth() == 0 && element.role().isWindow()) {
                own = windowAt(bounds, tree.pid(), windows);
            }
            if (bounds != null && isMarked(element.role()) && !isCovered(bounds.center(), own, windows)) {
                marks.add(new RefMarks.Mark(refs.of(element), bounds));
            }
        }
        return marks;
    }

    /** Marks on containers and on text would hide more than they tell. */
    private static boolean isMarked(ElementRole role) {
        return switch (role) {
            case GROUP, SPLIT_GROUP, WEB_AREA, LIST, TABLE, TABLE_ROW, TAB_GROUP, TOOLBAR, MENU_BAR, NAVIGATION ->
                false;
            case STATIC_TEXT, HEADING, STATUS -> false;
            default -> !role.isWindow();
        };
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
