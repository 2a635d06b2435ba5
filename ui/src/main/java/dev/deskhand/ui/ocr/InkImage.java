package dev.deskhand.ui.ocr;

import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.imaging.Raster;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a picture as ink on paper, whatever its colours were.
 *
 * @param ink by rows, from 0 for the background to 255
 */
@SuppressWarnings("ArrayRecordComponent") // Never changed, and compared by content.
record InkImage(int width, int height, byte[] ink) {
    /** How much ink and paper differ, at least. */
    static final int CONTRAST = 28;

    /** The background is the commonest colour. */
    static InkImage of(Raster raster, Rect area) {
        return of(raster, area, area, commonest(raster, area));
    }

    /** The same for a cell that may reach beyond the picture. It is blank if its shades hardly differ. */
    static InkImage ofCell(Raster raster, Rect cell) {
        return cell.intersection(Rect.of(raster.size()))
                .filter(part -> part.w() * 2 > cell.w() && part.h() * 2 > cell.h())
                .map(part -> of(raster, cell, part, commonest(raster, part)))
                .orElseGet(() -> new InkImage(cell.w(), cell.h(), new byte[cell.w() * cell.h()]));
    }

    private static InkImage of(Raster raster, Rect area, Rect there, int paper) {
        int[] distances = new int[area.w() * area.h()];
        int[] darkest = new int[area.w()];
        for (int y = there.y(); y < there.y() + there.h(); y++) {
            for (int x = there.x(); x < there.x() + there.w(); x++) {
                int distance = distance(raster.rgb(x, y), paper);
                distances[(y - area.y()) * area.w() + x - area.x()] = distance;
                darkest[x - area.x()] = Math.max(darkest[x - area.x()], distance);
            }
        }
        // Each letter is made as dark as can be, so that a pale word beside a black one is not lost.
        for (int start = 0, end = 0; start < darkest.length; start = ++end) {
            while (end < darkest.length && darkest[end] >= CONTRAST / 2) {
                end++;
            }
            Arrays.fill(
                    darkest,
                    start,
                    end,
                    Arrays.stream(darkest, start, end).max().orElse(0));
        }
        byte[] ink = new byte[distances.length];
        for (int i = 0; i < ink.length; i++) {
            int full = darkest[i % area.w()];
            ink[i] = (byte) (full < CONTRAST ? 0 : distances[i] * 255 / full);
        }
        return new InkImage(area.w(), area.h(), ink);
    }

    /** From 0 to 255. Green counts most, as it does for the eye, and evens out the fringes of subpixel text. */
    static int distance(int rgb, int other) {
        return (Math.abs((rgb >> 16) - (other >> 16))
                        + 2 * Math.abs((rgb >> 8 & 0xFF) - (other >> 8 & 0xFF))
                        + Math.abs((rgb & 0xFF) - (other & 0xFF)))
                / 4;
    }

    /** Nothing lies beyond its edges. */
    int at(int x, int y) {
        return x < 0 || y < 0 || x >= width || y >= height ? 0 : ink[y * width + x] & 0xFF;
    }

    /** Whether it has no shades between ink and paper, as a bitmap font has none. */
    boolean isCrisp() {
        var shades = new BitSet();
        for (byte shade : ink) {
            shades.set(shade & 0xFF);
        }
        return shades.cardinality() <= 5;
    }

    /** Only ink or paper, and without the last column, into which a neighbour spills. */
    InkImage outline() {
        byte[] plain = new byte[ink.length];
        for (int i = 0; i < plain.length; i++) {
            plain[i] = (byte) (ink[i] < 0 && i % width < width - 1 ? 255 : 0);
        }
        return new InkImage(width, height, plain);
    }

    boolean isBlank() {
        return IntStream.range(0, ink.length).allMatch(i -> ink[i] == 0);
    }

    /** Whether a line runs right through it, across or down. */
    boolean isRuled() {
        return IntStream.range(0, height)
                        .anyMatch(y -> IntStream.range(0, width).allMatch(x -> at(x, y) > 0))
                || IntStream.range(0, width)
                        .anyMatch(x -> IntStream.range(0, height).allMatch(y -> at(x, y) > 0));
    }

    /** Twice the size, with the steps of slanted strokes filled in. */
    InkImage doubled() {
        byte[] larger = new byte[4 * ink.length];
        for (int y = 0; y < 2 * height; y++) {
            for (int x = 0; x < 2 * width; x++) {
                int dx = x % 2 == 0 ? -1 : 1;
                int dy = y % 2 == 0 ? -1 : 1;
                int beside = at(x / 2 + dx, y / 2);
                int above = at(x / 2, y / 2 + dy);
                boolean corner = beside == above && beside != at(x / 2 - dx, y / 2) && above != at(x / 2, y / 2 - dy);
                larger[y * 2 * width + x] = (byte) (corner ? beside : at(x / 2, y / 2));
            }
        }
        return new InkImage(2 * width, 2 * height, larger);
    }

    /** Smoothly scaled, with a margin of so many of the new pixels all round. */
    InkImage scaled(double factor, int margin) {
        int wide = (int) Math.ceil(width * factor) + 2 * margin;
        int high = (int) Math.ceil(height * factor) + 2 * margin;
        byte[] result = new byte[wide * high];
        for (int y = 0; y < high; y++) {
            double fromY = (y - margin + 0.5) / factor - 0.5;
            int top = (int) Math.floor(fromY);
            double down = fromY - top;
            for (int x = 0; x < wide; x++) {
                double fromX = (x - margin + 0.5) / factor - 0.5;
                int left = (int) Math.floor(fromX);
                double across = fromX - left;
                double upper = at(left, top) * (1 - across) + at(left + 1, top) * across;
                double lower = at(left, top + 1) * (1 - across) + at(left + 1, top + 1) * across;
                result[y * wide + x] = (byte) (upper * (1 - down) + lower * down);
            }
        }
        return new InkImage(wide, high, result);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof InkImage image && width == image.width && Arrays.equals(ink, image.ink);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(ink);
    }

    private static int commonest(Raster raster, Rect area) {
        // The rim is looked at, since bold text may take up most of the inside.
        var counts = new HashMap<Integer, Integer>();
        for (int x = area.x(); x < area.x() + area.w(); x++) {
            counts.merge(raster.rgb(x, area.y()), 1, Integer::sum);
            counts.merge(raster.rgb(x, area.y() + area.h() / 2), 1, Integer::sum);
            counts.merge(raster.rgb(x, area.y() + area.h() - 1), 1, Integer::sum);
        }
        for (int y = area.y(); y < area.y() + area.h(); y++) {
            counts.merge(raster.rgb(area.x(), y), 1, Integer::sum);
            counts.merge(raster.rgb(area.x() + area.w() - 1, y), 1, Integer::sum);
        }
        return Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
    }
}
