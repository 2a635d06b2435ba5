package dev.deskhand.ui.ocr;

import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.imaging.Raster;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the text in a grid of characters. The same shape is always the same character there, so Tesseract is shown only
 * enough words to see each shape several times, and its slips are outvoted.
 */
final class GridReader {
    private static final int ENOUGH_SIGHTINGS = 7;
    private static final int FEWEST_GLYPHS = 4;
    private static final double LEAST_AGREEMENT = 0.75;

    /** The heights in pixels at which a shape is shown; only one that is rare or doubtful gets more than the first. */
    private static final List<Integer> HEIGHTS = List.of(40, 52, 32);

    /** Has Tesseract read some lines, each scaled to a height. */
    interface Lines {
        List<String> read(List<InkImage> lines, int height);
    }

    private record Word(int row, int column, List<GridGlyph> glyphs) {}

    private final CharacterGrid grid;
    private final GlyphVotes votes = new GlyphVotes();
    private final List<Word> words = new ArrayList<>();

    /** {@code own} and {@code foreign} are where text was found that keeps to the grid, and text that does not. */
    GridReader(Raster raster, CharacterGrid grid, List<Rect> own, List<Rect> foreign) {
        this.grid = grid;
        for (int row = 0; grid.cell(row, 0).y() < raster.size().height(); row++) {
            Rect band = new Rect(
                    0,
                    grid.cell(row, 0).y() + 2,
                    raster.size().width(),
                    grid.first().h() - 4);
            List<Rect> ownHere = own.stream()
                    .flatMap(area -> area.intersection(band).stream())
                    .toList();
            List<Rect> foreignHere = foreign.stream()
                    .flatMap(area -> area.intersection(band).stream())
                    .toList();
            Word open = null;
            for (int column = 0; grid.cell(row, column).x() < raster.size().width(); column++) {
                Rect cell = grid.cell(row, column);
                InkImage image = InkImage.ofCell(raster, cell);
                // Punctuation that stands alone is in no phrase, and neither are borders.
                boolean text = holdsMiddle(ownHere, cell)
                        || (!image.isRuled()
                                && (foreignHere.isEmpty() || (!ownHere.isEmpty() && !holdsMiddle(foreignHere, cell))));
                GridGlyph glyph = text ? votes.glyphOf(image).orElse(null) : null;
                if (glyph != null && open == null) {
                    open = new Word(row, column, new ArrayList<>(List.of(glyph)));
                    words.add(open);
                } else if (glyph != null && open != null) {
                    open.glyphs.add(glyph);
                } else {
                    open = null;
                }
            }
        }
    }

    private static boolean holdsMiddle(List<Rect> areas, Rect cell) {
        int middle = cell.center().x();
        return areas.stream().anyMatch(area -> area.x() <= middle && middle < area.x() + area.w());
    }

    /** In other text, cuts at even steps give a new shape nearly every time. */
    boolean isPlausible() {
        int cells = words.stream().mapToInt(word -> word.glyphs.size()).sum();
        return cells >= FEWEST_GLYPHS && votes.shapes() <= Math.min(300 + cells / 20, 10 + cells * 3 / 5);
    }

    /** Nothing if the readings do not fit the cells, which then were none. */
    Optional<RecognisedText> read(Lines tesseract) {
        var sightings = new HashMap<GridGlyph, Integer>();
        for (int height : HEIGHTS) {
            Predicate<GridGlyph> wanted = height == HEIGHTS.getFirst()
                    ? glyph -> sightings.getOrDefault(glyph, 0) < ENOUGH_SIGHTINGS
                    : glyph -> sightings.getOrDefault(glyph, 0) < (glyph.isDoubtful() ? 2 * ENOUGH_SIGHTINGS : 3);
            List<List<@Nullable GridGlyph>> lines = samples(wanted, sightings);
            List<String> read = tesseract.read(lines.stream().map(this::drawn).toList(), height);
            IntStream.range(0, lines.size()).forEach(line -> votes.add(lines.get(line), read.get(line)));
            votes.settle();
            if (votes.agreement() < LEAST_AGREEMENT) {
                return Optional.empty();
            }
        }
        return Optional.of(new RecognisedText(phrases(), grid.first().w()));
    }

    /** For each row, those of its words that show a wanted shape, with null between two words. */
    private List<List<@Nullable GridGlyph>> samples(Predicate<GridGlyph> wanted, Map<GridGlyph, Integer> sightings) {
        var lines = new TreeMap<Integer, List<@Nullable GridGlyph>>();
        var shown = new HashSet<List<GridGlyph>>();
        for (Word word : words) {
            if (word.glyphs.stream().anyMatch(wanted) && shown.add(word.glyphs)) {
                word.glyphs.stream().distinct().forEach(glyph -> sightings.merge(glyph, 1, Integer::sum));
                List<@Nullable GridGlyph> line = lines.computeIfAbsent(word.row, _ -> new ArrayList<>());
                if (!line.isEmpty()) {
                    line.add(null);
                }
                line.addAll(word.glyphs);
            }
        }
        return List.copyOf(lines.values());
    }

    private InkImage drawn(List<@Nullable GridGlyph> line) {
        Size cell = grid.first().size();
        int width = cell.width() * line.size();
        byte[] ink = new byte[width * cell.height()];
        for (int place = 0; place < line.size(); place++) {
            GridGlyph glyph = line.get(place);
            for (int y = 0; glyph != null && y < cell.height(); y++) {
                System.arraycopy(
                        glyph.shape.ink(), y * cell.width(), ink, y * width + place * cell.width(), cell.width());
            }
        }
        return new InkImage(width, cell.height(), ink);
    }

    /** Two blank cells end a phrase. */
    private List<List<RecognisedWord>> phrases() {
        var phrases = new ArrayList<List<RecognisedWord>>();
        Word last = null;
        for (Word word : words) {
            if (last == null || last.row != word.row || word.column > last.column + last.glyphs.size() + 1) {
                phrases.add(new ArrayList<>());
            }
            var text = new StringBuilder();
            word.glyphs.forEach(glyph -> text.append(glyph.character()));
            Rect bounds = grid.cell(word.row, word.column).union(grid.cell(word.row, word.column + text.length() - 1));
            phrases.getLast()
                    .add(new RecognisedWord(
                            text.toString(), bounds, word.glyphs.stream().anyMatch(GridGlyph::isDoubtful)));
            last = word;
        }
        return phrases;
    }
}
