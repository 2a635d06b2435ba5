package dev.deskhand.ui.ocr;

import static java.util.Objects.requireNonNull;

import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.imaging.Raster;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the places in a picture that look like a run of words. Tesseract's own layout analysis is made for pages: it
 * loses light text on dark, and takes a terminal's columns and a window's borders for the page's.
 */
final class PhraseFinder {
    /** All are in pixels. Edges in a row that are no further apart than this belong together. */
    private static final int CLOSE = 5;

    /** An upright edge longer than this is a border. */
    private static final int LONGEST_STROKE = 56;

    private static final int LOWEST = 5;
    private static final int SMALLEST_ICON = 14;
    private static final int HIGHEST = 120;

    private PhraseFinder() {}

    static List<Rect> in(Raster raster) {
        BitSet[] edges = edges(raster);
        List<Rect> pieces = pieces(edges, raster.size().width()).stream()
                .flatMap(piece -> lines(piece, edges))
                .filter(piece -> piece.h() <= HIGHEST && (piece.w() > 4 || piece.h() < 18))
                .toList();
        List<Rect> tall = pieces.stream().filter(piece -> piece.h() >= LOWEST).toList();
        Map<Boolean, List<Rect>> byIcon =
                tall.stream().collect(Collectors.partitioningBy(piece -> isIcon(piece, tall)));
        List<Rect> phrases = joined(requireNonNull(byIcon.get(false)));
        // Dots, commas, dashes and quotes, which may also bridge two words.
        List<Rect> marks = pieces.stream().filter(piece -> piece.h() < LOWEST).toList();
        for (int pass = 0; pass < 2; pass++) {
            phrases = joined(withMarks(phrases, marks));
        }
        return Stream.concat(phrases.stream(), requireNonNull(byIcon.get(true)).stream())
                .flatMap(phrase -> new Rect(phrase.x() - 1, phrase.y(), phrase.w() + 2, phrase.h())
                        .intersection(Rect.of(raster.size())).stream())
                .toList();
    }

    /** For each row, where a pixel differs from the one on its left. Level lines have no such places. */
    private static BitSet[] edges(Raster raster) {
        int width = raster.size().width();
        int height = raster.size().height();
        var rows = new BitSet[height];
        for (int y = 0; y < height; y++) {
            rows[y] = new BitSet(width);
            for (int x = 1; x < width; x++) {
                if (InkImage.distance(raster.rgb(x, y), raster.rgb(x - 1, y)) >= InkImage.CONTRAST) {
                    rows[y].set(x);
                }
            }
        }
        for (int x = 1; x < width; x++) {
            dropBorders(rows, x);
        }
        return rows;
    }

    /** A table's upright lines have a gap of a pixel wherever a level one crosses. */
    private static void dropBorders(BitSet[] rows, int x) {
        for (int top = 0, y = 0; top < rows.length; top = ++y) {
            while (y < rows.length && (rows[y].get(x) || (y > top && y + 1 < rows.length && rows[y + 1].get(x)))) {
                y++;
            }
            for (int row = top; y - top > LONGEST_STROKE && row < y; row++) {
                rows[row].clear(x);
            }
        }
    }

    /** Cuts a piece where a letter's tail touches the line below, which leaves a row with far fewer edges. */
    private static Stream<Rect> lines(Rect piece, BitSet[] edges) {
        int[] counts = IntStream.range(piece.y(), piece.y() + piece.h())
                .map(y -> edges[y].get(piece.x(), piece.x() + piece.w()).cardinality())
                .toArray();
        int cut = -1;
        for (int y = LOWEST + 1; y < counts.length - LOWEST && counts.length <= 2 * HIGHEST; y++) {
            int lesserPeak = Math.min(
                    Arrays.stream(counts, 0, y).max().orElse(0),
                    Arrays.stream(counts, y, counts.length).max().orElse(0));
            if (counts[y] * 3 <= lesserPeak && (cut < 0 || counts[y] <= counts[cut])) {
                cut = y;
            }
        }
        if (cut < 0) {
            return Stream.of(piece);
        }
        return Stream.of(
                        new Rect(piece.x(), piece.y(), piece.w(), cut),
                        new Rect(piece.x(), piece.y() + cut, piece.w(), piece.h() - cut))
                .flatMap(part -> lines(part, edges));
    }

    /** The bounds of each group of edges that touch. */
    private static List<Rect> pieces(BitSet[] rows, int width) {
        var bounds = new ArrayList<Rect>();
        var leaders = new ArrayList<Integer>();
        int[] above = new int[width + 1];
        Arrays.fill(above, -1);
        for (int y = 0; y < rows.length; y++) {
            int[] here = new int[width + 1];
            Arrays.fill(here, -1);
            for (int start = rows[y].nextSetBit(0); start >= 0; ) {
                int end = start;
                int next = rows[y].nextSetBit(end + 1);
                for (; next >= 0 && next - end <= CLOSE; next = rows[y].nextSetBit(end + 1)) {
                    end = next;
                }
                int own = bounds.size();
                bounds.add(new Rect(start - 1, y, end - start + 2, 1));
                leaders.add(own);
                Arrays.fill(here, start, end + 1, own);
                for (int x = start - 1; x <= end + 1; x++) {
                    int other = above[x] < 0 ? own : leaderOf(above[x], leaders);
                    if (other != own) {
                        leaders.set(other, own);
                        bounds.set(own, bounds.get(own).union(bounds.get(other)));
                    }
                }
                start = next;
            }
            above = here;
        }
        return IntStream.range(0, bounds.size())
                .filter(run -> leaders.get(run) == run)
                .mapToObj(bounds::get)
                .toList();
    }

    private static int leaderOf(int run, List<Integer> leaders) {
        int leader = run;
        while (leaders.get(leader) != leader) {
            leaders.set(leader, leaders.get(leaders.get(leader)));
            leader = leaders.get(leader);
        }
        return leader;
    }

    /** A square that reaches above and below the word after it. It is read by itself, in case it is a letter. */
    private static boolean isIcon(Rect piece, List<Rect> all) {
        return piece.h() >= SMALLEST_ICON
                && Math.abs(piece.w() - piece.h()) * 3 <= piece.h()
                && all.stream()
                        .anyMatch(word -> word.x() >= piece.x() + piece.w()
                                && word.x() <= piece.x() + piece.w() + piece.h()
                                && word.w() > 2 * word.h()
                                && word.y() > piece.y()
                                && word.y() + word.h() < piece.y() + piece.h());
    }

    private static List<Rect> joined(List<Rect> pieces) {
        var done = new ArrayList<Rect>();
        var open = new ArrayList<Rect>();
        for (Rect piece :
                pieces.stream().sorted(Comparator.comparingInt(Rect::x)).toList()) {
            Rect phrase = piece;
            for (Iterator<Rect> others = open.iterator(); others.hasNext(); ) {
                Rect other = others.next();
                if (other.x() + other.w() + HIGHEST < piece.x()) {
                    done.add(other);
                    others.remove();
                } else if (isContinued(other, piece)) {
                    phrase = phrase.union(other);
                    others.remove();
                }
            }
            open.add(phrase);
        }
        done.addAll(open);
        return done;
    }

    private static boolean isContinued(Rect phrase, Rect piece) {
        int shared = Math.min(phrase.y() + phrase.h(), piece.y() + piece.h()) - Math.max(phrase.y(), piece.y());
        int lower = Math.min(phrase.h(), piece.h());
        int higher = Math.max(phrase.h(), piece.h());
        int gap = piece.x() - phrase.x() - phrase.w();
        return shared * 3 >= lower * 2 && gap <= higher && higher <= (gap < 0 ? 3 : 2) * lower + 1;
    }

    /** Each mark goes to the phrase beside it that it is most nearly level with. */
    private static List<Rect> withMarks(List<Rect> phrases, List<Rect> marks) {
        var grown = new ArrayList<>(phrases);
        for (Rect mark : marks) {
            IntStream.range(0, phrases.size())
                    .boxed()
                    .filter(place -> isBeside(mark, phrases.get(place)))
                    .min(Comparator.comparingInt(place -> Math.abs(
                            phrases.get(place).center().y() - mark.center().y())))
                    .ifPresent(place -> grown.set(place, grown.get(place).union(mark)));
        }
        return grown;
    }

    private static boolean isBeside(Rect mark, Rect phrase) {
        int reach = Math.max(3, phrase.h() / 4);
        return mark.y() + mark.h() > phrase.y() - reach
                && mark.y() < phrase.y() + phrase.h() + reach
                && mark.x() + mark.w() >= phrase.x() - phrase.h()
                && mark.x() <= phrase.x() + phrase.w() + phrase.h();
    }
}
