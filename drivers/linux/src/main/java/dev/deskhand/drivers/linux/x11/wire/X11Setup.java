package dev.deskhand.drivers.linux.x11.wire;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;

/**
 * What a server tells a new client.
 *
 * @param plainPixels whether the screen's pixels are four bytes: blue, green, red, unused
 */
public record X11Setup(int idBase, int idMask, int root, int depth, boolean plainPixels) {
    /** Reads the bytes that follow the eight of the greeting's head. */
    static X11Setup parse(X11Packet body, int screen) {
        if (screen >= body.u8(20)) {
            throw new Failure(Code.NO_DISPLAY, "the X server has no screen " + screen, "correct DISPLAY");
        }
        int formats = 32 + ((body.u16(16) + 3) & ~3);
        int formatCount = body.u8(21);
        int at = formats + 8 * formatCount;
        for (int skipped = 0; skipped < screen; skipped++) {
            int depths = body.u8(at + 39);
            at += 40;
            for (int depth = 0; depth < depths; depth++) {
                at += 8 + 24 * body.u16(at + 2);
            }
        }
        int depth = body.u8(at + 38);
        boolean fourBytes = false;
        for (int format = formats; format < formats + 8 * formatCount; format += 8) {
            fourBytes |= body.u8(format) == depth && body.u8(format + 1) == 32;
        }
        boolean leastByteFirst = body.u8(22) == 0;
        boolean plainPixels = fourBytes && leastByteFirst && (depth == 24 || depth == 32);
        return new X11Setup(body.i32(4), body.i32(8), body.i32(at), depth, plainPixels);
    }
}
