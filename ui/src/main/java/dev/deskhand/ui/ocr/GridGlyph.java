package dev.deskhand.ui.ocr;

import dev.deskhand.ui.geometry.Rect;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** One shape in a grid of characters, wherever it stands, and the character that it is taken for. */
final class GridGlyph {
    static final char UNKNOWN = '\uFFFD';

    private static final int INKED = 128;

    /** Two shapes are one if no pixel differs by more than this. */
    private static final int SAME_SHADE = 100;

    final InkImage shape;
    final Rect ink;
    private char character = UNKNOWN;
    private boolean doubtful = true;

    private GridGlyph(InkImage shape, Rect ink) {
        this.shape = shape;
        this.ink = ink;
    }

    /** Nothing for a blank cell. */
    static Optional<GridGlyph> of(InkImage cell) {
        int inner = cell.width() - 1;
        return IntStream.range(0, inner * cell.height())
                .filter(i -> cell.at(i % inner, i / inner) >= INKED)
                .mapToObj(i -> new Rect(i % inner, i / inner, 1, 1))
                .reduce(Rect::union)
                .map(ink -> new GridGlyph(cell, ink));
    }

    char character() {
        return character;
    }

    boolean isDoubtful() {
        return doubtful;
    }

    void settle(char settled, boolean unsure) {
        character = settled;
        doubtful = unsure;
    }

    /** The last column is not compared, since neighbours spill into it. */
    boolean matches(InkImage cell) {
        for (int y = 0; y < shape.height(); y++) {
            for (int x = 0; x < shape.width() - 1; x++) {
                if (Math.abs(shape.at(x, y) - cell.at(x, y)) > SAME_SHADE) {
                    return false;
                }
            }
        }
        return true;
    }

    /**
     * Mends the slips that Tesseract makes every time, having learnt from print, and that the outline gives away.
     *
     * @param baseline the first row below the letters that have no tail
     */
    char fitted(char read, int baseline) {
        int below = ink.y() + ink.h() - baseline;
        boolean low = ink.h() <= shape.height() / 4 + 1;
        boolean wide = ink.w() * 3 >= shape.width() * 2 && ink.w() > ink.h();
        boolean mirrored = everyPixel((x, y) -> isInked(x, y) == isInked(ink.w() - 1 - x, y));
        if (wide && ink.h() <= 1 + shape.height() / 12 && everyPixel(this::isInked)) {
            return below > 0 ? '_' : '-';
        } else if (wide && low && below < 0 && !mirrored && "=^".indexOf(read) < 0) {
            return '~';
        } else if (low && !wide && ink.y() < baseline / 3 && ink.w() > 1 && !mirrored && "'’^\"“”".indexOf(read) < 0) {
            return '`';
        }
        return switch (read) {
            case '‘', '’' -> '\'';
            case '“', '”' -> '"';
            case '—', '–' -> '-';
            case 'O' -> below > 0 ? 'Q' : read;
            case ':' -> everyPixel((x, y) -> isInked(x, y) == isInked(x, ink.h() - 1 - y)) || below <= 0 ? read : ';';
            default -> read;
        };
    }

    private boolean everyPixel(BiPredicate<Integer, Integer> holds) {
        return IntStream.range(0, ink.w() * ink.h()).allMatch(i -> holds.test(i % ink.w(), i / ink.w()));
    }

    private boolean isInked(int x, int y) {
        return shape.at(ink.x() + x, ink.y() + y) >= INKED;
    }
}
