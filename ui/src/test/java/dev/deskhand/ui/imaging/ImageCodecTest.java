package dev.deskhand.ui.imaging;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.deskhand.ui.geometry.Size;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ImageCodecTest {
    static Raster noise(Size size, long seed) {
        // Rows are padded, as a driver's may be.
        int stride = size.width() * 4 + 8;
        byte[] bytes = new byte[stride * size.height()];
        new Random(seed).nextBytes(bytes);
        return new Raster(ByteBuffer.allocateDirect(bytes.length).put(bytes), size, stride);
    }

    private static int[] pixelsOf(Raster raster) {
        int width = raster.size().width();
        return IntStream.range(0, width * raster.size().height())
                .map(i -> raster.rgb(i % width, i / width))
                .toArray();
    }

    @Property(seed = "1", tries = 30)
    void aPngHoldsExactlyThePixels(
            @ForAll @IntRange(min = 1, max = 900) int width, @ForAll @IntRange(min = 1, max = 500) int height) {
        Raster raster = noise(new Size(width, height), width);
        EncodedPicture picture = new ImageCodec().encode(raster, raster.size(), ImageFormat.PNG, 0);
        assertThat(Arrays.equals(pixelsOf(ImageCodec.decode(picture.bytes())), pixelsOf(raster)))
                .isTrue();
    }

    @Test
    void aPngOfSeveralBandsIsOneStreamWithTheRightChecksum() throws Exception {
        var size = new Size(1280, 720);
        var file = ByteBuffer.wrap(new ImageCodec()
                        .encode(noise(size, 1), size, ImageFormat.PNG, 0)
                        .bytes())
                .position(8);
        var stream = new ByteArrayOutputStream();
        while (file.hasRemaining()) {
            byte[] chunk = new byte[file.getInt() + 4];
            file.get(chunk);
            var crc = new CRC32();
            crc.update(chunk);
            assertThat(file.getInt()).isEqualTo((int) crc.getValue());
            if (new String(chunk, 0, 4, US_ASCII).equals("IDAT")) {
                stream.write(chunk, 4, chunk.length - 4);
            }
        }
        try (var inflated = new java.util.zip.InflaterInputStream(new ByteArrayInputStream(stream.toByteArray()))) {
            assertThat(inflated.readAllBytes().length).isEqualTo(720 * (1 + 3 * 1280));
        }
    }

    @Property(seed = "1", tries = 60)
    void aMostlyPlainPictureIsScaledAsExactlyAsABusyOne(
            @ForAll @IntRange(min = 1, max = 100) int third, @ForAll long seed) {
        var source = Raster.blank(new Size(3 * third, 12));
        var random = new Random(seed);
        IntStream.range(0, 20)
                .forEach(_ -> source.set(random.nextInt(3 * third), random.nextInt(12), random.nextInt(256)));
        var size = new Size(2 * third, 8);
        Raster scaled = ImageCodec.decode(
                new ImageCodec().encode(source, size, ImageFormat.PNG, 0).bytes());
        for (int i = 0; i < size.width() * size.height(); i++) {
            int x = i % size.width();
            int y = i / size.width();
            double exact = IntStream.range(0, 9)
                    .map(part -> source.rgb((3 * x + part % 3) / 2, (3 * y + part / 3) / 2))
                    .average()
                    .orElseThrow();
            assertThat((double) scaled.rgb(x, y)).isCloseTo(exact, within(2.0));
        }
    }

    @Property(seed = "1", tries = 60)
    void aScaledPixelIsTheAverageOfTheAreaThatItCovers(
            @ForAll @IntRange(min = 1, max = 60) int from, @ForAll @IntRange(min = 1, max = 60) int to) {
        Raster source = noise(new Size(from, 1), from);
        Raster scaled = ImageCodec.scale(source, new Size(to, 1));
        for (int x = 0; x < to; x++) {
            for (int shift : new int[] {0, 8, 16}) {
                double exact = IntStream.range(x * from, (x + 1) * from)
                        .map(part -> source.rgb(part / to, 0) >> shift & 255)
                        .average()
                        .orElseThrow();
                assertThat((double) (scaled.rgb(x, 0) >> shift & 255))
                        .isCloseTo(exact, within(1 + from / (double) to / 4));
            }
        }
    }

    @Test
    void aLineOnePixelThinSurvivesShrinkingEitherWay() {
        var raster = Raster.blank(new Size(30, 30));
        for (int i = 0; i < 30; i++) {
            raster.set(i, 4, 0xFF0000);
            raster.set(22, i, 0x0000FF);
        }
        Raster small = ImageCodec.scale(raster, new Size(10, 10));
        assertThat(small.rgb(2, 1) >> 16).isBetween(84, 86);
        assertThat(small.rgb(7, 5)).isBetween(84, 86);
        assertThat(small.rgb(2, 5)).isZero();
    }

    @Test
    void aJpegKeepsItsColoursWithoutLibjpegTurbo() {
        assertKeepsColours(new ImageCodec(Optional::empty));
    }

    static void assertKeepsColours(ImageCodec imaging) {
        var raster = Raster.blank(new Size(128, 64));
        IntStream.range(0, 128 * 64).forEach(i -> raster.set(i % 128, i / 128, i % 128 < 64 ? 0xFF0000 : 0x0000FF));
        EncodedPicture picture = imaging.encode(raster, new Size(64, 32), ImageFormat.JPEG, 70);
        assertThat(picture.bytes()).startsWith(0xFF, 0xD8);
        Raster decoded = ImageCodec.decode(picture.bytes());
        assertThat(decoded.size()).isEqualTo(new Size(64, 32));
        assertThat(decoded.rgb(8, 8) & 0xF0F0F0).isEqualTo(0xF00000);
        assertThat(decoded.rgb(56, 8) & 0xF0F0F0).isEqualTo(0x0000F0);
    }
}
