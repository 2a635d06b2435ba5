package dev.deskhand.ui.ocr;

import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.geometry.Size;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The cells that a terminal's characters stand in.
 *
 * @param first the top left cell, which may reach beyond the picture
 */
record CharacterGrid(Rect first) {
    /** A character's width in pixels. */
    private static final int NARROWEST = 5;

    private static final int WIDEST = 32;
    private static final int FEWEST_COLUMNS = 8;

    /** The most ink on the lines between cells, as a part of what other columns of pixels have. */
    private static final double MOST_ON_LINES = 0.25;

    /** Where text lies, and its ink. */
    record Patch(Rect bounds, InkImage image) {}

    /** Nothing unless the ink keeps off upright lines at even steps. */
    static Optional<CharacterGrid> of(List<Patch> patches, Size size) {
        long[] columns = new long[size.width()];
        long[] rows = new long[size.height()];
        for (Patch patch : patches) {
            for (int y = 0; y < patch.image.height(); y++) {
                for (int x = 0; x < patch.image.width(); x++) {
                    columns[patch.bounds.x() + x] += patch.image.at(x, y);
                    rows[patch.bounds.y() + y] += patch.image.at(x, y);
                }
            }
        }
        long inked = LongStream.of(columns).filter(ink -> ink > 0).count();
        // Twice the width would fit as well, so the narrowest is taken.
        for (int width = NARROWEST; width <= WIDEST && inked >= (long) width * FEWEST_COLUMNS; width++) {
            long[] across = folded(columns, width);
            int line = clearest(across);
            if (across[line] * width <= MOST_ON_LINES * LongStream.of(across).sum()) {
                int height = rowHeight(rows, width);
                int top = clearest(folded(rows, height));
                return Optional.of(new CharacterGrid(new Rect(line + 1 - width, top - height, width, height)));
            }
        }
        return Optional.empty();
    }

    /** Those that do not keep to the cells, such as a menu bar above a terminal. A short one is judged with its line. */
    List<Patch> foreignAmong(List<Patch> patches) {
        Map<Integer, List<Patch>> lines = patches.stream().collect(Collectors.groupingBy(patch -> rowOf(patch.bounds)));
        return lines.values().stream()
                .flatMap(line -> {
                    boolean fits = holds(line);
                    return line.stream()
                            .filter(patch ->
                                    patch.bounds.w() < FEWEST_COLUMNS * first.w() ? !fits : !holds(List.of(patch)));
                })
                .toList();
    }

    int rowOf(Rect area) {
        return Math.floorDiv(area.center().y() - first.y(), first.h());
    }

    private boolean holds(List<Patch> patches) {
        long all = 0;
        long betweenColumns = 0;
        long betweenRows = 0;
        for (Patch patch : patches) {
            for (int y = 0; y < patch.image.height(); y++) {
                for (int x = 0; x < patch.image.width(); x++) {
                    int ink = patch.image.at(x, y);
                    all += ink;
                    betweenColumns += (patch.bounds.x() + x + 1 - first.x()) % first.w() == 0 ? ink : 0;
                    betweenRows += (patch.bounds.y() + y - first.y()) % first.h() == 0 ? ink : 0;
                }
            }
        }
        return Math.max(betweenColumns * first.w(), betweenRows * first.h()) <= 2 * MOST_ON_LINES * all;
    }

    Rect cell(int row, int column) {
        return first.movedBy(new Point(column * first.w(), row * first.h()));
    }

    /** The step at which the tops and the baselines of all rows fall on each other. */
    private static int rowHeight(long[] rows, int width) {
        long[] steps = IntStream.range(0, rows.length)
                .mapToLong(y -> rows[y] - (y == 0 ? 0 : rows[y - 1]))
                .toArray();
        return IntStream.rangeClosed(width * 4 / 3, width * 3)
                .boxed()
                .max(Comparator.comparingLong((Integer height) -> LongStream.of(folded(steps, height))
                                .map(step -> step / 255 * (step / 255))
                                .sum())
                        .thenComparingInt(height -> -Math.abs(height * 4 - width * 9)))
                .orElseThrow();
    }

    private static long[] folded(long[] ink, int step) {
        long[] sums = new long[step];
        for (int i = 0; i < ink.length; i++) {
            sums[i % step] += ink[i];
        }
        return sums;
    }

    /** Among equals, the place with the least ink on either side. */
    private static int clearest(long[] sums) {
        return IntStream.range(0, sums.length)
                .boxed()
                .min(Comparator.comparingLong((Integer place) -> sums[place])
                        .thenComparingLong(place ->
                                sums[(place + 1) % sums.length] + sums[(place + sums.length - 1) % sums.length]))
                .orElseThrow();
    }
}
