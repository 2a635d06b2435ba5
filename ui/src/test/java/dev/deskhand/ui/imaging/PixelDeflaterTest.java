package dev.deskhand.ui.imaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class PixelDeflaterTest {
    private static void assertInflatesTo(byte[] data) throws DataFormatException {
        var deflater = new PixelDeflater();
        deflater.add(data, data.length);
        deflater.add(data, data.length / 2);
        var inflater = new Inflater(true);
        inflater.setInput(deflater.finish());
        byte[] inflated = new byte[2 * data.length + 1];
        int length = inflater.inflate(inflated);
        assertThat(inflater.getRemaining()).isZero();
        inflater.end();
        assertThat(length).isEqualTo(data.length + data.length / 2);
        assertThat(Arrays.mismatch(inflated, 0, data.length, data, 0, data.length))
                .isEqualTo(-1);
        assertThat(Arrays.mismatch(inflated, data.length, length, data, 0, data.length / 2))
                .isEqualTo(-1);
    }

    @Property(seed = "1", tries = 300)
    void zlibReadsBackAnyMixOfRunsRepeatsAndNoise(@ForAll long seed, @ForAll @IntRange(max = 120_000) int size)
            throws DataFormatException {
        var random = new Random(seed);
        byte[] data = new byte[size];
        for (int at = 0; at < size; ) {
            int kind = random.nextInt(3);
            int distance = 1 + random.nextInt(1 << random.nextInt(17));
            for (int end = Math.min(size, at + 1 + random.nextInt(1 << random.nextInt(11))); at < end; at++) {
                data[at] = kind == 0 ? 0 : kind == 1 && distance <= at ? data[at - distance] : (byte) random.nextInt();
            }
        }
        assertInflatesTo(data);
    }

    @Test
    void countsThatWouldMakeADeepTreeStillGiveACompleteCodeOfFifteenBits() {
        int[] counts = IntStream.range(0, 25).map(i -> 1 << i).toArray();
        int[] lengths = HuffmanCode.forCounts(counts).lengths();
        assertThat(IntStream.of(lengths).max()).hasValue(15);
        assertThat(IntStream.of(lengths).map(length -> 1 << (15 - length)).sum())
                .isEqualTo(1 << 15);
    }
}
