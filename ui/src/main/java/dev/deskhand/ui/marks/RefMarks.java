package dev.deskhand.ui.marks;

import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.imaging.Raster;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Frames areas of a picture, and tags each with its label in the same colour. */
public final class RefMarks {
    private static final List<Integer> COLOURS = List.of(0xC2185B, 0x1545C0, 0x1B6E20, 0x7B1FA2, 0xB23C00, 0x00606B);
    private static final int INK = 0xFFFFFF;

    /** An area in the picture's pixels, and a label of digits and lower-case letters. */
    public record Mark(String label, Rect area) {}

    private final Raster picture;
    private final int zoom;
    private final List<Rect> tags = new ArrayList<>();

    private RefMarks(Raster picture, int zoom) {
        this.picture = picture;
        this.zoom = zoom;
    }

    /** Draws the marks, with each dot of a letter {@code zoom} pixels wide. */
    public static void draw(Raster picture, List<Mark> marks, int zoom) {
        var canvas = new RefMarks(picture, zoom);
        var inside = new ArrayList<Mark>();
        for (Mark mark : marks) {
            mark.area.intersection(Rect.of(picture.size())).ifPresent(part -> inside.add(new Mark(mark.label, part)));
        }
        // Frames first, so that none crosses a tag.
        for (int i = 0; i < inside.size(); i++) {
            canvas.frame(inside.get(i).area, COLOURS.get(i % COLOURS.size()));
        }
        for (int i = 0; i < inside.size(); i++) {
            canvas.tag(inside.get(i), COLOURS.get(i % COLOURS.size()));
        }
    }

    private void frame(Rect area, int colour) {
        int line = Math.max(1, zoom / 2);
        fill(new Rect(area.x(), area.y(), area.w(), line), colour);
        fill(new Rect(area.x(), area.y() + area.h() - line, area.w(), line), colour);
        fill(new Rect(area.x(), area.y(), line, area.h()), colour);
        fill(new Rect(area.x() + area.w() - line, area.y(), line, area.h()), colour);
    }

    private void tag(Mark mark, int colour) {
        int advance = (MarkGlyphs.WIDTH + 1) * zoom;
        Rect tag = place(mark.area, new Size(mark.label.length() * advance + zoom, (MarkGlyphs.HEIGHT + 2) * zoom));
        tags.add(tag);
        fill(tag, colour);
        for (int i = 0; i < mark.label.length(); i++) {
            for (int y = 0; y < MarkGlyphs.HEIGHT; y++) {
                for (int x = 0; x < MarkGlyphs.WIDTH; x++) {
                    if (MarkGlyphs.inked(mark.label.charAt(i), x, y)) {
                        fill(
                                new Rect(tag.x() + i * advance + (x + 1) * zoom, tag.y() + (y + 1) * zoom, zoom, zoom),
                                INK);
                    }
                }
            }
        }
    }

    /** The first spot that no other tag takes. Text starts on a control's left, so the right end is tried first. */
    private Rect place(Rect area, Size size) {
        int right = area.x() + area.w() - size.width();
        int above = area.y() - size.height();
        int below = area.y() + area.h();
        var inside = new Point(right, area.y());
        var outside = new Point(area.x(), above);
        boolean roomy = area.w() >= 2 * size.width();
        List<Rect> spots = Stream.of(
                        roomy ? inside : outside,
                        roomy ? outside : new Point(area.x(), below),
                        inside,
                        new Point(right, below - size.height()),
                        new Point(area.x() + area.w(), area.y()),
                        new Point(area.x() - size.width(), area.y()))
                .map(corner -> Rect.at(withinPicture(corner, size), size))
                .toList();
        return spots.stream()
                .filter(spot ->
                        tags.stream().allMatch(tag -> tag.intersection(spot).isEmpty()))
                .findFirst()
                .orElse(spots.getFirst());
    }

    private Point withinPicture(Point corner, Size size) {
        return new Point(
                Math.max(0, Math.min(corner.x(), picture.size().width() - size.width())),
                Math.max(0, Math.min(corner.y(), picture.size().height() - size.height())));
    }

    private void fill(Rect area, int colour) {
        area.intersection(Rect.of(picture.size())).ifPresent(part -> {
            for (int y = part.y(); y < part.y() + part.h(); y++) {
                for (int x = part.x(); x < part.x() + part.w(); x++) {
                    picture.set(x, y, colour);
                }
            }
        });
    }
}
