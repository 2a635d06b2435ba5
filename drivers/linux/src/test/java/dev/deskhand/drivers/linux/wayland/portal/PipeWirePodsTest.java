package dev.deskhand.drivers.linux.wayland.portal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.ui.geometry.Size;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class PipeWirePodsTest {
    @Property(tries = 300, seed = "11")
    void bytesThatNameNoSizeGiveNone(@ForAll byte[] bytes) {
        assertThat(PipeWirePods.sizeIn(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN)))
                .isEmpty();
    }

    @Property(tries = 50, seed = "11")
    void theSizeIsFoundAfterOtherProperties(@ForAll int width, @ForAll int height) {
        ByteBuffer pod = ByteBuffer.allocate(PipeWirePods.wanted().length + 24)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(PipeWirePods.wanted());
        pod.putInt(0x20003).putInt(0).putInt(8).putInt(10).putInt(width).putInt(height);

        assertThat(PipeWirePods.sizeIn(pod)).contains(new Size(width, height));
    }
}
