package dev.deskhand.ui.imaging;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TurboJpegIT {
    @Test
    void aJpegFromLibjpegTurboKeepsItsColours() {
        var imaging = new Imaging();
        assertThat(imaging.hasFastJpeg()).isTrue();
        ImagingTest.assertKeepsColours(imaging);
    }
}
