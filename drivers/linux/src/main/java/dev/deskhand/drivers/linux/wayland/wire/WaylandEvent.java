package dev.deskhand.drivers.linux.wayland.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.drivers.linux.system.FileDescriptorHandle;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** One message from the compositor. Its arguments are read in order. */
public record WaylandEvent(int opcode, ByteBuffer body, Supplier<FileDescriptorHandle> descriptors) {
    public int number() {
        return body.getInt();
    }

    public String text() {
        byte[] bytes = array();
        return new String(bytes, 0, Math.max(0, bytes.length - 1), UTF_8);
    }

    public List<Integer> numbers() {
        var words = ByteBuffer.wrap(array()).order(body.order()).asIntBuffer();
        return IntStream.range(0, words.limit()).mapToObj(words::get).toList();
    }

    /** A listener must take each descriptor that its events carry, and close it. */
    public FileDescriptorHandle descriptor() {
        return descriptors.get();
    }

    private byte[] array() {
        int length = body.getInt();
        var bytes = new byte[Objects.checkIndex(length, body.remaining() + 1)];
        body.get(bytes).position(body.position() + (-length & 3));
        return bytes;
    }
}
