package dev.deskhand.desktop.screenshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.ui.geometry.Size;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EncodingChoiceTest {
    @ParameterizedTest
    @CsvSource({
        "1920, 1080, 1280, 1280x720",
        "1280, 800, 1280, 1280x800",
        "1280, 1024, 1280, 1197x958",
        "1500, 2000, 1280, 928x1237",
        "1280, 1024, 2000, 1280x1024"
    })
    void aSquarishScreenStaysWithinWhatModelsTakeUnscaled(int width, int height, int setting, String sent) {
        var screen = new Size(width, height);
        var options = new ScreenCapturer.EncodeOptions(null, setting, 80);

        assertThat(screen.fitting(
                        EncodingChoice.forModel(options).forSize(screen).longEdge()))
                .hasToString(sent);
    }
}
