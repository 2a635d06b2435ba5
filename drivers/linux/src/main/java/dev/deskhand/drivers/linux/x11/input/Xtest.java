package dev.deskhand.drivers.linux.x11.input;

import dev.deskhand.drivers.linux.x11.server.X11Extension;
import dev.deskhand.drivers.linux.x11.server.X11Server;
import dev.deskhand.drivers.linux.x11.wire.X11Request;
import dev.deskhand.ui.geometry.Point;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SequencedCollection;

/** Requests that the server treats as if a device had sent them. */
record Xtest(X11Server server) {
    private static final int KEY_PRESS = 2;
    private static final int BUTTON_PRESS = 4;
    private static final int MOTION = 6;
    private static final int DELAY_OFFSET = 8;

    X11Request key(int keycode, boolean down) {
        return fake(down ? KEY_PRESS : KEY_PRESS + 1, keycode, new Point(0, 0));
    }

    /** Presses the keys in order, and releases them in the reverse. */
    List<X11Request> tap(SequencedCollection<Integer> keycodes) {
        var requests = new ArrayList<X11Request>();
        keycodes.forEach(keycode -> requests.add(key(keycode, true)));
        keycodes.reversed().forEach(keycode -> requests.add(key(keycode, false)));
        return requests;
    }

    X11Request button(int button, boolean down) {
        return fake(down ? BUTTON_PRESS : BUTTON_PRESS + 1, button, new Point(0, 0));
    }

    /** Has the server wait before the event. It serves no other request of ours meanwhile, so this must be brief. */
    static X11Request after(Duration delay, X11Request event) {
        return event.withU32At(DELAY_OFFSET, (int) delay.toMillis());
    }

    X11Request move(Point to) {
        return fake(MOTION, 0, to);
    }

    private X11Request fake(int type, int detail, Point at) {
        return server.request(X11Extension.XTEST, 2)
                .u8(type, detail, 0, 0)
                .u32(0, type == MOTION ? server.root() : 0, 0, 0)
                .u16(at.x(), at.y())
                .zeros(8);
    }
}
