package dev.deskhand.desktop.screenshot;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.Windows;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The windows that lie over a part of another, whose pixels a capture of it therefore shows. */
public record WindowCovers(Window window, List<Window> covers) {
    /** A window's title bar and border reach so many pixels beyond its bounds, at most. */
    private static final int TITLE_BAR = 32;

    private static final int BORDER = 6;

    private static final int TITLE_CHARS = 60;

    /** None on a desktop that cannot tell what lies at a point. */
    public static WindowCovers of(long id, Windows windows, Deadline deadline) {
        List<Window> all = windows.list(deadline).windows();
        Window own = all.stream().filter(one -> one.id() == id).findFirst().orElseGet(() -> windows.get(id, deadline));
        // Not every desktop lists its windows in the order of their stacking, so each overlap is tried.
        List<Window> covers = all.stream()
                .filter(other -> other.id() != id && other.visible())
                .flatMap(other -> Stream.of(other.bounds(), framed(other)))
                .flatMap(area -> area.intersection(own.bounds()).stream())
                .flatMap(WindowCovers::samplesOf)
                .distinct()
                .flatMap(
                        point -> Failure.tolerating(Set.of(Code.NOT_SUPPORTED), () -> windows.at(point, deadline))
                                .flatMap(top -> top)
                                .stream())
                .filter(top -> top != id)
                .distinct()
                .flatMap(top -> all.stream().filter(other -> other.id() == top))
                .toList();
        return new WindowCovers(own, covers);
    }

    /** Whether one of them may lie over the area. */
    public boolean mayHide(Rect area) {
        return covers.stream()
                .anyMatch(cover -> framed(cover).intersection(area).isPresent());
    }

    public boolean hideAll() {
        return covers.stream()
                .anyMatch(cover -> cover.bounds().union(window.bounds()).equals(cover.bounds()));
    }

    public String names() {
        return covers.stream()
                .map(cover -> "window " + cover.id() + " " + Texts.quote(cover.title(), TITLE_CHARS))
                .collect(Collectors.joining(" and "));
    }

    public Optional<Omission> omission() {
        return covers.isEmpty()
                ? Optional.empty()
                : Optional.of(Omission.unread(
                        (hideAll() ? "all" : "part") + " of window " + window.id() + " is covered by " + names(),
                        "bring it to the front with computer_focus"));
    }

    private static Rect framed(Window window) {
        Rect inside = window.bounds();
        return new Rect(
                inside.x() - BORDER, inside.y() - TITLE_BAR, inside.w() + 2 * BORDER, inside.h() + TITLE_BAR + BORDER);
    }

    /** Its corners too, since a third window may lie over its middle. */
    private static Stream<Point> samplesOf(Rect area) {
        int right = area.x() + area.w() - 1;
        int bottom = area.y() + area.h() - 1;
        return Stream.of(
                area.center(),
                area.origin(),
                new Point(right, area.y()),
                new Point(area.x(), bottom),
                new Point(right, bottom));
    }
}
