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
        boolean even = everyPixel((x, y) -> isInked(x, y) == isInked(x, ink.h() - 1 - y));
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
            case 'u' -> hasThreeStems() ? 'w' : read;
            case 'n' -> hasThreeStems() ? 'm' : read;
            case 'O' -> below > 0 ? 'Q' : read;
            case ':' -> even || below <= 0 ? read : ';';
            case '?' -> even ? ':' : read;
            default -> read;
        };
    }

    /** Whether one of the two could be the other in bold: the same strokes, each a pixel or so wider. */
    boolean isTwinOf(GridGlyph other) {
        return isBoldOf(other) || other.isBoldOf(this);
    }

    private boolean isBoldOf(GridGlyph plain) {
        long own = inkNear(this, 0);
        long theirs = plain.inkNear(plain, 0);
        return own * 4 >= theirs * 5 && plain.inkNear(this, 0) * 5 >= theirs * 4 && inkNear(plain, 1) * 20 >= own * 19;
    }

    /** How many of its inked pixels have one of the other's within so many to the left or right. */
    private long inkNear(GridGlyph other, int reach) {
        int width = shape.width();
        return IntStream.range(0, width * shape.height())
                .filter(i -> shape.at(i % width, i / width) >= INKED
                        && IntStream.rangeClosed(-reach, reach)
                                .anyMatch(aside -> other.shape.at(i % width + aside, i / width) >= INKED))
                .count();
    }

    private boolean hasThreeStems() {
        int middle = ink.h() / 2;
        return IntStream.range(0, ink.w())
                        .filter(x -> isInked(x, middle) && !isInked(x - 1, middle))
                        .count()
                >= 3;
    }

    private boolean everyPixel(BiPredicate<Integer, Integer> holds) {
        return IntStream.range(0, ink.w() * ink.h()).allMatch(i -> holds.test(i % ink.w(), i / ink.w()));
    }

    private boolean isInked(int x, int y) {
        return shape.at(ink.x() + x, ink.y() + y) >= INKED;
    }
}
