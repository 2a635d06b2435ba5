package dev.deskhand.ui.ocr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.imaging.Raster;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RecognisedTextTest {
    private static final RecognisedText DIALOG = new RecognisedText(
            List.of(phrase(0, 0, "Save the file1 changes?"), phrase(0, 40, "Save As..."), phrase(200, 40, "Save")), 0);

    @Test
    void aLabelOfJustTheWordsBeatsASentenceThatHoldsThem() {
        assertThat(DIALOG.find("save")).extracting(found -> found.bounds().x()).containsExactly(200);
        assertThat(DIALOG.find("Save As")).extracting(RecognisedWord::text).containsExactly("Save As...");
        assertThat(DIALOG.find("filel changes"))
                .extracting(RecognisedWord::text)
                .containsExactly("file1 changes?");
    }

    @Test
    void aPartOfAWordOrAnotherDigitIsNoPlaceToClick() {
        assertThat(DIALOG.find("change")).isEmpty();
        assertThat(DIALOG.find("file7")).isEmpty();
        assertThat(DIALOG.find("...")).isEmpty();
        assertThat(DIALOG.contains("CHANGE")).isTrue();
        assertThat(DIALOG.text()).isEqualTo("Save the file1 changes?\nSave As...   Save");
    }

    @Test
    void withoutTheLibraryTheFailureSaysWhatToInstall() {
        try (var recogniser = new TextRecogniser(List.of("libabsent.so.5"))) {
            assertThatThrownBy(
                            () -> recogniser.read(Raster.blank(new Size(9, 9)), Deadline.after(Duration.ofMinutes(1))))
                    .hasMessageStartingWith("not_supported")
                    .hasMessageContaining("libtesseract5 and tesseract-ocr-eng");
        }
    }

    @Property(seed = "5", tries = 60)
    void phrasesLieWithinAnyPictureAndAnyGridCanBeCut(@ForAll long seed) {
        var random = new Random(seed);
        var raster = Raster.blank(new Size(1 + random.nextInt(120), 1 + random.nextInt(60)));
        for (int dot = random.nextInt(900); dot > 0; dot--) {
            raster.set(
                    random.nextInt(raster.size().width()),
                    random.nextInt(raster.size().height()),
                    random.nextInt());
        }

        List<Rect> phrases = PhraseFinder.in(raster);
        var grid = new CharacterGrid(new Rect(-random.nextInt(6), -random.nextInt(13), 6, 13));
        var cells = new GridReader(raster, grid, phrases, List.of());

        assertThat(phrases)
                .allSatisfy(area ->
                        assertThat(area.intersection(Rect.of(raster.size()))).contains(area));
        if (cells.isPlausible()) {
            assertThat(cells.read((lines, _) -> lines.stream().map(_ -> "").toList()))
                    .isEmpty();
        }
    }

    private static List<RecognisedWord> phrase(int x, int y, String text) {
        var words = new ArrayList<RecognisedWord>();
        int left = x;
        for (String word : text.split(" ", -1)) {
            words.add(new RecognisedWord(word, new Rect(left, y, 8 * word.length(), 12), false));
            left += 8 * word.length() + 8;
        }
        return words;
    }
}
