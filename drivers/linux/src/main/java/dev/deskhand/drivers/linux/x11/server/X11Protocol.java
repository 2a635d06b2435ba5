package dev.deskhand.drivers.linux.x11.server;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.deskhand.drivers.linux.x11.wire.X11Request;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;

/** The core protocol's requests, event codes and masks. */
public final class X11Protocol {
    public static final int UNMAP_NOTIFY = 18;
    public static final int MAP_NOTIFY = 19;
    public static final int CONFIGURE_NOTIFY = 22;
    public static final int PROPERTY_NOTIFY = 28;

    public static final int SELECTION_REQUEST = 30;
    public static final int SELECTION_NOTIFY = 31;
    public static final int CLIENT_MESSAGE = 33;

    static final int STRUCTURE_NOTIFY = 1 << 17;
    static final int SUBSTRUCTURE_NOTIFY = 1 << 19;
    static final int SUBSTRUCTURE_REDIRECT = 1 << 20;
    static final int PROPERTY_CHANGE = 1 << 22;

    private static final int EVENT_MASK = 1 << 11;
    private static final int INPUT_ONLY = 2;
    private static final int ASYNCHRONOUS = 1;

    private X11Protocol() {}

    /** A window that is never shown, and whose property changes we hear of. */
    static X11Request createHiddenWindow(int id, int root) {
        return new X11Request(1, 0).u32(id, root).u16(0, 0, 1, 1, 0, INPUT_ONLY).u32(0, EVENT_MASK, PROPERTY_CHANGE);
    }

    static X11Request selectEvents(int window, int mask) {
        return new X11Request(2, 0).u32(window, EVENT_MASK, mask);
    }

    public static X11Request getWindowAttributes(int window) {
        return new X11Request(3, 0).u32(window);
    }

    public static X11Request destroyWindow(int window) {
        return new X11Request(4, 0).u32(window);
    }

    public static X11Request place(int window, Rect bounds) {
        return new X11Request(12, 0).u32(window).u16(0xF, 0).u32(bounds.x(), bounds.y(), bounds.w(), bounds.h());
    }

    public static X11Request raise(int window) {
        return new X11Request(12, 0).u32(window).u16(0x40, 0).u32(0);
    }

    public static X11Request getGeometry(int window) {
        return new X11Request(14, 0).u32(window);
    }

    static X11Request queryTree(int window) {
        return new X11Request(15, 0).u32(window);
    }

    static X11Request internAtom(String name) {
        return new X11Request(16, 0).u16(name.length(), 0).padded(name.getBytes(US_ASCII));
    }

    public static X11Request getAtomName(int atom) {
        return new X11Request(17, 0).u32(atom);
    }

    public static X11Request setProperty(int window, int property, int type, byte[] value) {
        return new X11Request(18, 0)
                .u32(window, property, type, 8, value.length)
                .padded(value);
    }

    public static X11Request setProperty(int window, int property, int type, int... values) {
        return new X11Request(18, 0)
                .u32(window, property, type, 32, values.length)
                .u32(values);
    }

    /** Offset and length count words of four bytes. Deleting happens only when the end was read. */
    public static X11Request getProperty(int window, int property, int offset, int length, boolean delete) {
        return new X11Request(20, delete ? 1 : 0).u32(window, property, 0, offset, length);
    }

    public static X11Request setSelectionOwner(int window, int selection, int time) {
        return new X11Request(22, 0).u32(window, selection, time);
    }

    public static X11Request getSelectionOwner(int selection) {
        return new X11Request(23, 0).u32(selection);
    }

    public static X11Request convertSelection(int window, int selection, int target, int property) {
        return new X11Request(24, 0).u32(window, selection, target, property, 0);
    }

    /** With a mask of 0 the event goes to the client that made the window. */
    public static X11Request sendEvent(int to, int mask, X11Request event) {
        return new X11Request(25, 0).u32(to, mask).padded(event.asEvent());
    }

    public static X11Request grabPointer(int window) {
        return new X11Request(26, 0)
                .u32(window)
                .u16(0)
                .u8(ASYNCHRONOUS, ASYNCHRONOUS)
                .u32(0, 0, 0);
    }

    public static X11Request grabKeyboard(int window) {
        return new X11Request(31, 0).u32(window, 0).u8(ASYNCHRONOUS, ASYNCHRONOUS, 0, 0);
    }

    public static X11Request queryPointer(int root) {
        return new X11Request(38, 0).u32(root);
    }

    public static X11Request translate(int from, int to, Point point) {
        return new X11Request(40, 0).u32(from, to).u16(point.x(), point.y());
    }

    public static X11Request setInputFocus(int window) {
        return new X11Request(42, 1).u32(window, 0);
    }

    public static X11Request getInputFocus() {
        return new X11Request(43, 0);
    }

    public static X11Request getImage(int window, Rect area) {
        return new X11Request(73, 2)
                .u32(window)
                .u16(area.x(), area.y(), area.w(), area.h())
                .u32(-1);
    }

    static X11Request queryExtension(String name) {
        return new X11Request(98, 0).u16(name.length(), 0).padded(name.getBytes(US_ASCII));
    }

    public static X11Request killClient(int resource) {
        return new X11Request(113, 0).u32(resource);
    }

    public static X11Request getPointerMapping() {
        return new X11Request(117, 0);
    }
}
