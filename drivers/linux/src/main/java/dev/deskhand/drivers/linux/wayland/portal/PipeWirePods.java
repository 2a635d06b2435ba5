package dev.deskhand.drivers.linux.wayland.portal;

import dev.deskhand.ui.geometry.Size;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;

/** The two of PipeWire's parameters that we use, in its format of sized and typed values. */
final class PipeWirePods {
    static final int FORMAT = 4;

    private static final int ID = 3;
    private static final int OBJECT = 15;
    private static final int CHOICE = 19;
    private static final int FORMAT_OBJECT = 0x40003;
    private static final int ENUM_FORMAT = 3;
    private static final int MEDIA_TYPE = 1;
    private static final int MEDIA_SUBTYPE = 2;
    private static final int VIDEO_FORMAT = 0x20001;
    private static final int VIDEO_SIZE = 0x20003;
    private static final int VIDEO = 2;
    private static final int RAW = 1;
    private static final int ONE_OF = 3;
    private static final int BGRX = 8;
    private static final int BGRA = 12;
    private static final int WANTED_BYTES = 112;

    private PipeWirePods() {}

    /** Raw video of any size in our order of colours. Naming no modifier asks for ordinary memory. */
    static byte[] wanted() {
        ByteBuffer pod = ByteBuffer.allocate(WANTED_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        // A property is a key, flags, a size, a type, and a value padded to eight bytes.
        pod.asIntBuffer()
                .put(new int[] {WANTED_BYTES - 8, OBJECT, FORMAT_OBJECT, ENUM_FORMAT})
                .put(new int[] {MEDIA_TYPE, 0, 4, ID, VIDEO, 0})
                .put(new int[] {MEDIA_SUBTYPE, 0, 4, ID, RAW, 0})
                .put(new int[] {VIDEO_FORMAT, 0, 28, CHOICE, ONE_OF, 0, 4, ID, BGRX, BGRX, BGRA, 0});
        return pod.array();
    }

    /** The size in an agreed format. */
    static Optional<Size> sizeIn(ByteBuffer pod) {
        for (int at = 16;
                at + 24 <= pod.limit();
                at += 16 + ((Math.clamp(pod.getInt(at + 8), 0, pod.limit()) + 7) & ~7)) {
            int value = at + (pod.getInt(at + 12) == CHOICE ? 32 : 16);
            if (pod.getInt(at) == VIDEO_SIZE && value + 8 <= pod.limit()) {
                return Optional.of(new Size(pod.getInt(value), pod.getInt(value + 4)));
            }
        }
        return Optional.empty();
    }
}
