package dev.deskhand.ui.ocr;

import dev.deskhand.core.collection.BoundedMap;
import dev.deskhand.core.ffi.NativeLibrary;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.imaging.Raster;
import dev.deskhand.ui.ocr.CharacterGrid.Patch;
import dev.deskhand.ui.ocr.TesseractEngine.Reading;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads the text in pictures of a screen. Nothing is loaded before the first picture. It remembers the phrases that it
 * has read, so a second look at a window costs only what has changed.
 */
public final class TextRecogniser implements AutoCloseable {
    private static final List<String> LIBRARIES = List.of(
            "libtesseract.so.5",
            "/opt/homebrew/lib/libtesseract.dylib",
            "/usr/local/lib/libtesseract.dylib",
            "libtesseract-5.dll");

    private static final int MOST_THREADS = 4;
    private static final int REMEMBERED = 2000;

    /** Tesseract's confidence, out of 100, below which a word is doubtful. */
    private static final int SURE = 75;

    /** Below this, a phrase of a few characters is taken for an icon. */
    private static final int LEGIBLE = 50;

    private static final int ICON_CHARS = 3;

    /** The height in pixels that a phrase is scaled to. */
    private static final int LINE_HEIGHT = 36;

    private record Line(InkImage image, int height) {}

    private final Lazy<NativeLibrary> library;
    private final ExecutorService threads = Executors.newFixedThreadPool(
            Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors()),
            Thread.ofPlatform().daemon().name("text-recognition").factory());
    private final ConcurrentLinkedQueue<TesseractEngine> idle = new ConcurrentLinkedQueue<>();
    private final Map<Line, List<Reading>> known = Collections.synchronizedMap(BoundedMap.newest(REMEMBERED));

    public TextRecogniser() {
        this(LIBRARIES);
    }

    /** With the first of these libraries that is installed. */
    public TextRecogniser(List<String> libraries) {
        library = new Lazy<>(() -> TesseractEngine.find(libraries));
    }

    /** Fails with what to install, unless text can be recognised. */
    public void require() {
        idle.add(engine());
    }

    /** The words, with their places in the raster's pixels. */
    public RecognisedText read(Raster raster, Deadline deadline) {
        var _ = library.get();
        Raster plain = CursorEraser.erased(raster);
        List<Patch> patches = PhraseFinder.in(plain).stream()
                .map(bounds -> new Patch(bounds, InkImage.of(plain, bounds)))
                .toList();
        return CharacterGrid.of(patches, plain)
                .flatMap(grid -> onGrid(plain, grid, patches, deadline))
                .orElseGet(() -> new RecognisedText(phrasesIn(patches, deadline), 0));
    }

    @Override
    public void close() {
        threads.close();
        Stream.generate(idle::poll).takeWhile(Objects::nonNull).forEach(TesseractEngine::close);
    }

    private Optional<RecognisedText> onGrid(Raster raster, CharacterGrid grid, List<Patch> patches, Deadline deadline) {
        List<Patch> foreign = grid.foreignAmong(patches, raster);
        List<Rect> apart = foreign.stream().map(Patch::bounds).toList();
        List<Rect> own = patches.stream()
                .map(Patch::bounds)
                .filter(area -> !apart.contains(area))
                .toList();
        return Optional.of(new GridReader(raster, grid, own, apart))
                .filter(GridReader::isPlausible)
                .flatMap(cells -> cells.read((lines, height) -> readAll(lines, height, deadline).stream()
                        .map(words -> words.stream().map(Reading::text).collect(Collectors.joining(" ")))
                        .toList()))
                .map(text -> new RecognisedText(
                        Stream.concat(text.phrases().stream(), phrasesIn(foreign, deadline).stream())
                                .toList(),
                        text.pitch()));
    }

    private List<List<RecognisedWord>> phrasesIn(List<Patch> patches, Deadline deadline) {
        List<List<Reading>> read = readAll(patches.stream().map(Patch::image).toList(), LINE_HEIGHT, deadline);
        return IntStream.range(0, patches.size())
                .mapToObj(place -> legible(read.get(place))
                        .map(word -> placed(word, patches.get(place).bounds()))
                        .toList())
                .filter(words -> !words.isEmpty())
                .toList();
    }

    private List<List<Reading>> readAll(List<InkImage> images, int height, Deadline deadline) {
        var work = new HashMap<Line, CompletableFuture<List<Reading>>>();
        try {
            return images.stream()
                    .map(image -> work.computeIfAbsent(new Line(image, height), this::begin))
                    .toList()
                    .stream()
                    .map(words -> deadline.await(words, "recognising text"))
                    .toList();
        } finally {
            work.values().forEach(words -> words.cancel(false));
        }
    }

    private CompletableFuture<List<Reading>> begin(Line line) {
        List<Reading> words = known.get(line);
        return words != null
                ? CompletableFuture.completedFuture(words)
                : CompletableFuture.supplyAsync(() -> recognise(line), threads);
    }

    private List<Reading> recognise(Line line) {
        TesseractEngine engine = engine();
        try {
            List<Reading> words = engine.read(line.image, line.height);
            known.put(line, words);
            return words;
        } finally {
            idle.add(engine);
        }
    }

    private TesseractEngine engine() {
        return Objects.requireNonNullElseGet(idle.poll(), () -> new TesseractEngine(library.get()));
    }

    /** An icon reads as a short word that Tesseract has no faith in, and a row of them as long ones with few letters. */
    private static Stream<Reading> legible(List<Reading> phrase) {
        String all = phrase.stream().map(Reading::text).collect(Collectors.joining());
        boolean wordy = all.chars()
                                .filter(c -> Character.isLowerCase(c) || Character.isDigit(c))
                                .count()
                        * 2
                > all.length();
        return phrase.stream()
                .filter(word -> word.confidence() >= LEGIBLE
                        || (wordy && (word.text().length() > ICON_CHARS || phrase.indexOf(word) > 0)));
    }

    private static RecognisedWord placed(Reading word, Rect phrase) {
        var bounds = new Rect(phrase.x() + word.left(), phrase.y(), word.width(), phrase.h());
        return new RecognisedWord(word.text(), bounds.intersection(phrase).orElse(phrase), word.confidence() < SURE);
    }
}
