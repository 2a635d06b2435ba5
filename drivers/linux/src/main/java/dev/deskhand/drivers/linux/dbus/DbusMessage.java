package dev.deskhand.drivers.linux.dbus;

import java.nio.BufferUnderflowException;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** What came back for a call. Of an error only the name is used, never the peer's own words. */
public final class DbusMessage {
    private static final String ERRORS = "org.freedesktop.DBus.Error.";

    /** The connection ended before an answer came. */
    static final DbusMessage LOST =
            new DbusMessage(0, ERRORS + "Disconnected", "", new byte[0], ByteOrder.LITTLE_ENDIAN);

    /** The serial number of the call. */
    final long call;

    private final @Nullable String error;
    private final String signature;
    private final byte[] body;
    private final ByteOrder order;

    DbusMessage(long call, @Nullable String error, String signature, byte[] body, ByteOrder order) {
        this.call = call;
        this.error = error;
        this.signature = signature;
        this.body = body;
        this.order = order;
    }

    public boolean ok() {
        return error == null;
    }

    /** Whether the peer left, so that it may or may not have done what was asked. */
    public boolean peerLeft() {
        return isError("NoReply") || isError("ServiceUnknown") || isError("Disconnected");
    }

    /** Whether the peer said that it has no such method. */
    public boolean unsupported() {
        return isError("UnknownMethod") || isError("UnknownInterface") || isError("NotSupported");
    }

    /** The first thing returned; empty after an error, or if it is malformed. */
    public DbusValue value() {
        return decode(signature);
    }

    /** All that was returned, one item for each. */
    public DbusValue values() {
        return decode("(" + signature + ")");
    }

    private DbusValue decode(String types) {
        try {
            return !ok() || signature.isEmpty()
                    ? DbusValue.NONE
                    : new DbusValue(new DbusDecoder(body, order, 0).first(types));
        } catch (IllegalArgumentException | IndexOutOfBoundsException | BufferUnderflowException _) {
            return DbusValue.NONE;
        }
    }

    private boolean isError(String name) {
        return (ERRORS + name).equals(error);
    }
}
