package dev.deskhand.drivers.dbus;

import org.freedesktop.dbus.exceptions.DBusException;
import org.freedesktop.dbus.messages.Message;
import org.jspecify.annotations.Nullable;

/** What came back for a call. A peer's own words of error are never kept: only the error's name. */
public final class Answer {
    /** The connection ended before an answer came. */
    static final Answer LOST = new Answer(null);

    private static final String ERRORS = "org.freedesktop.DBus.Error.";

    private final @Nullable Message message;

    Answer(@Nullable Message message) {
        this.message = message;
    }

    public boolean ok() {
        return message != null && !(message instanceof org.freedesktop.dbus.messages.Error);
    }

    /** Whether the peer left, so that it may or may not have done what was asked. */
    public boolean peerLeft() {
        return message == null || isError("NoReply") || isError("ServiceUnknown") || isError("Disconnected");
    }

    /** Whether the peer said that it has no such method. */
    public boolean unsupported() {
        return isError("UnknownMethod") || isError("UnknownInterface") || isError("NotSupported");
    }

    /** The first thing returned; empty after an error. */
    public Value value() {
        if (message == null || !ok()) {
            return Value.NONE;
        }
        try {
            return new Value(message.getParameters()).at(0);
        } catch (DBusException | RuntimeException | StackOverflowError _) {
            // The body is malformed, or nests variants without end.
            return Value.NONE;
        }
    }

    private boolean isError(String name) {
        return message != null && !ok() && (ERRORS + name).equals(message.getName());
    }
}
