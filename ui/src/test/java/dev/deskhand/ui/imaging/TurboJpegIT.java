package dev.deskhand.ui.imaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.ui.geometry.Size;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TurboJpegIT {
    @Test
    void aJpegFromLibjpegTurboKeepsItsColours() {
        var imaging = new ImageCodec();
        assertThat(imaging.hasFastJpeg()).isTrue();
        ImageCodecTest.assertKeepsColours(imaging);
    }

    @ParameterizedTest
    @CsvSource({"1280,720", "1001,803", "40000,17"})
    void aJpegMadeInBandsShowsTheSamePixelsAsOneMadeWhole(int width, int height) {
        Raster raster = ImageCodecTest.noise(new Size(width, height), 1);
        byte[] banded = new ImageCodec()
                .encode(raster, raster.size(), ImageFormat.JPEG, 70)
                .bytes();
        byte[] whole = TurboJpeg.load().orElseThrow().compress(raster, 70);
        assertThat(Arrays.equals(banded, whole))
                .as("the picture was too small to be split")
                .isFalse();
        assertThat(ImageCodec.decode(banded)
                        .pixels()
                        .mismatch(ImageCodec.decode(whole).pixels()))
                .isEqualTo(-1);
    }
}
