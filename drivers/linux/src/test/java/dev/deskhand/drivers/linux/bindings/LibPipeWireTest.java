package dev.deskhand.drivers.linux.bindings;

import static dev.deskhand.testkit.StructAssertions.assertLayout;

import dev.deskhand.drivers.linux.bindings.LibPipeWire.PwStreamEvents;
import dev.deskhand.drivers.linux.bindings.LibPipeWire.SpaBuffer;
import dev.deskhand.drivers.linux.bindings.LibPipeWire.SpaChunk;
import dev.deskhand.drivers.linux.bindings.LibPipeWire.SpaData;
import dev.deskhand.drivers.linux.bindings.LibPipeWire.SpaPod;
import org.junit.jupiter.api.Test;

/** The figures are what gcc makes of PipeWire 0.3's headers. */
class LibPipeWireTest {
    @Test
    void eachStructHasTheSizeAndOffsetsOfItsHeader() {
        assertLayout(SpaBuffer.class, 24, 0, 4, 8, 16);
        assertLayout(SpaData.class, 40, 0, 4, 8, 16, 20, 24, 32);
        assertLayout(SpaChunk.class, 16, 0, 4, 8, 12);
        assertLayout(SpaPod.class, 8, 0, 4);
        assertLayout(PwStreamEvents.class, 96, 0, 8, 16, 24, 32, 40, 48, 56, 64, 72, 80, 88);
    }
}
