package dev.deskhand.drivers.linux.x11.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Finds a display's cookie in the content of an Xauthority file. */
final class Xauthority {
    static final String SCHEME = "MIT-MAGIC-COOKIE-1";

    private static final int LOCAL = 256;
    private static final int ANY = 0xFFFF;

    private Xauthority() {}

    /**
     * The first cookie that matches, or no bytes. A damaged entry ends the search.
     *
     * @param local whether the address is this machine's name rather than an IP address
     */
    static byte[] cookie(byte[] file, boolean local, byte[] address, int display) {
        ByteBuffer entries = ByteBuffer.wrap(file);
        try {
            while (entries.hasRemaining()) {
                int family = entries.getChar();
                byte[] host = field(entries);
                String number = new String(field(entries), ISO_8859_1);
                String scheme = new String(field(entries), ISO_8859_1);
                byte[] secret = field(entries);
                if ((family == ANY || ((family == LOCAL) == local && Arrays.equals(host, address)))
                        && (number.isEmpty() || number.equals(Integer.toString(display)))
                        && scheme.equals(SCHEME)) {
                    return secret;
                }
            }
        } catch (BufferUnderflowException _) {
            // The server may still let us in without one.
        }
        return new byte[0];
    }

    private static byte[] field(ByteBuffer entries) {
        byte[] field = new byte[entries.getChar()];
        entries.get(field);
        return field;
    }
}
