package dev.deskhand.ui.ocr;

import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.imaging.Raster;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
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
    private static final int FEWEST_COLUMNS = 3;

    /** A phrase of fewer cells than this is too short to show whether it keeps to them. */
    private static final int LONG_PHRASE = 8;

    /** The ink on the lines between cells, as a part of what other columns of pixels have: in a grid, and in a phrase. */
    private static final double CLEAR = 0.15;

    private static final double MOST_ON_LINES = 0.5;

    /** Where no lines are clear, so many widths are tried by their shapes. */
    private static final int MOST_TRIED = 2;

    /** Where text lies, and its ink. */
    record Patch(Rect bounds, InkImage image) {}

    /** Nothing unless the ink keeps off upright lines at even steps, or cuts at such steps give the same shapes often. */
    static Optional<CharacterGrid> of(List<Patch> patches, Raster raster) {
        long[] columns = new long[raster.size().width()];
        long[] rows = new long[raster.size().height()];
        for (Patch patch : patches) {
            for (int y = 0; y < patch.image.height(); y++) {
                for (int x = 0; x < patch.image.width(); x++) {
                    columns[patch.bounds.x() + x] += patch.image.at(x, y);
                    rows[patch.bounds.y() + y] += patch.image.at(x, y);
                }
            }
        }
        long inked = LongStream.of(columns).filter(ink -> ink > 0).count();
        int[] heights =
                patches.stream().mapToInt(patch -> patch.bounds.h()).sorted().toArray();
        // Columns of a list keep off such lines too, at steps wider than any character of their height.
        int widest = heights.length == 0 ? 0 : Math.min(WIDEST, heights[heights.length * 2 / 3]);
        List<Integer> widths = IntStream.rangeClosed(NARROWEST, widest)
                .filter(width -> inked >= (long) width * FEWEST_COLUMNS)
                .boxed()
                .toList();
        Function<Integer, CharacterGrid> gridOf = width -> {
            int height = rowHeight(rows, width);
            int left = clearest(folded(columns, width)) + 1;
            return new CharacterGrid(new Rect(left - width, clearest(folded(rows, height)) - height, width, height));
        };
        // Twice the width would fit as well, so the narrowest is taken.
        return widths.stream()
                .filter(width -> inkOnLines(columns, width) <= CLEAR)
                .map(gridOf)
                .findFirst()
                .or(() -> widths.stream()
                        .sorted(Comparator.comparingDouble(width -> inkOnLines(columns, width)))
                        .limit(MOST_TRIED)
                        .sorted()
                        .map(gridOf)
                        .filter(grid -> mostRecur(grid.recurringIn(patches, raster).values().stream()
                                .flatMap(List::stream)
                                .toList()))
                        .findFirst());
    }

    private static double inkOnLines(long[] columns, int width) {
        long[] across = folded(columns, width);
        return (double) across[clearest(across)] * width / LongStream.of(across).sum();
    }

    /** Those whose text is set otherwise. */
    List<Patch> foreignAmong(List<Patch> patches, Raster raster) {
        List<Patch> suspects = offLines(patches);
        Map<Patch, List<Boolean>> recurring = suspects.isEmpty() ? Map.of() : recurringIn(patches, raster);
        return suspects.stream()
                .filter(patch -> !mostRecur(recurring.getOrDefault(patch, List.of())))
                .toList();
    }

    /** For each cell of each patch, whether its shape comes again in another column. Even bold text's do. */
    private Map<Patch, List<Boolean>> recurringIn(List<Patch> patches, Raster raster) {
        var columnsOf = new HashMap<InkImage, Set<Integer>>();
        var cells = new HashMap<Patch, List<Set<Integer>>>();
        for (Patch patch : patches) {
            for (Rect cell : cellsOf(patch.bounds)) {
                InkImage shape = InkImage.ofCell(raster, cell).outline();
                if (!shape.isBlank() && !shape.isRuled()) {
                    Set<Integer> columns = columnsOf.computeIfAbsent(shape, _ -> new HashSet<>());
                    columns.add(cell.x());
                    cells.computeIfAbsent(patch, _ -> new ArrayList<>()).add(columns);
                }
            }
        }
        var recurring = new HashMap<Patch, List<Boolean>>();
        cells.forEach((patch, own) -> recurring.put(
                patch, own.stream().map(columns -> columns.size() > 1).toList()));
        return recurring;
    }

    private static boolean mostRecur(List<Boolean> cells) {
        return Collections.frequency(cells, true) * 2 > cells.size();
    }

    /** Those that do not keep off the lines, such as a menu bar above a terminal. A short one is judged with its row. */
    private List<Patch> offLines(List<Patch> patches) {
        Map<Integer, List<Patch>> lines = patches.stream().collect(Collectors.groupingBy(patch -> rowOf(patch.bounds)));
        return lines.values().stream()
                .flatMap(line -> {
                    boolean fits = holds(line);
                    return line.stream()
                            .filter(patch ->
                                    patch.bounds.w() < LONG_PHRASE * first.w() ? !fits : !holds(List.of(patch)));
                })
                .toList();
    }

    private int rowOf(Rect area) {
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
        return Math.max(betweenColumns * first.w(), betweenRows * first.h()) <= MOST_ON_LINES * all;
    }

    /** The cells whose middles it covers; at least those of one row. */
    private List<Rect> cellsOf(Rect area) {
        Point middle = first.center();
        int left = Math.ceilDiv(area.x() - middle.x(), first.w());
        int right = Math.floorDiv(area.x() + area.w() - 1 - middle.x(), first.w());
        int top = Math.min(rowOf(area), Math.ceilDiv(area.y() - middle.y(), first.h()));
        int bottom = Math.max(rowOf(area), Math.floorDiv(area.y() + area.h() - 1 - middle.y(), first.h()));
        return IntStream.rangeClosed(top, bottom)
                .boxed()
                .flatMap(row -> IntStream.rangeClosed(left, right).mapToObj(column -> cell(row, column)))
                .toList();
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
