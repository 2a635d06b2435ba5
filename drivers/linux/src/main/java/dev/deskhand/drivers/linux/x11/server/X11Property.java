package dev.deskhand.drivers.linux.x11.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.drivers.linux.x11.wire.X11Packet;
import java.util.Arrays;

/** The answer to a request for a property. One that is unset, or whose window has gone, is empty. */
public record X11Property(X11Packet reply) {
    public boolean isSet() {
        return type() != 0;
    }

    public int type() {
        return reply.isError() ? 0 : reply.i32(8);
    }

    public boolean hasMore() {
        return isSet() && reply.i32(12) != 0;
    }

    public byte[] bytes() {
        return isSet() ? reply.bytes(X11Packet.HEAD, (long) reply.i32(16) * (reply.u8(1) / 8)) : new byte[0];
    }

    public int[] numbers() {
        return isSet() && reply.u8(1) == 32 ? reply.ints(X11Packet.HEAD, reply.i32(16)) : new int[0];
    }

    public int first(int otherwise) {
        int[] numbers = numbers();
        return numbers.length > 0 ? numbers[0] : otherwise;
    }

    public boolean contains(int number) {
        return Arrays.stream(numbers()).anyMatch(candidate -> candidate == number);
    }

    /** Latin-1 by the standard when the type is STRING, but many programs put UTF-8 there too. */
    public String text() {
        String utf8 = new String(bytes(), UTF_8);
        boolean latin1 = type() == 31 && utf8.indexOf('\uFFFD') >= 0;
        return latin1 ? new String(bytes(), ISO_8859_1) : utf8;
    }
}
