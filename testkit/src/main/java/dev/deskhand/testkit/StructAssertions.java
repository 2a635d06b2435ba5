package dev.deskhand.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.ffi.NativeLayouts;
import java.lang.reflect.RecordComponent;
import java.util.stream.Stream;

/** Holds a binding's struct to the figures that a C compiler gives for its header. */
public final class StructAssertions {
    private StructAssertions() {}

    /** With the offset of each field, in their order. */
    public static void assertLayout(Class<? extends Record> struct, int bytes, Integer... offsets) {
        assertThat(Stream.of(struct.getRecordComponents())
                        .map(RecordComponent::getName)
                        .map(field -> NativeLayouts.offsetOf(struct, field)))
                .as("the offsets in %s", struct.getSimpleName())
                .containsExactly(offsets);
        assertThat(NativeLayouts.sizeOf(struct))
                .as("the size of %s", struct.getSimpleName())
                .isEqualTo(bytes);
    }
}
