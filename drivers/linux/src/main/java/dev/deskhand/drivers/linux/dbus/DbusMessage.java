package dev.deskhand.drivers.linux.dbus;

import dev.deskhand.drivers.linux.system.FileDescriptorHandle;
import java.nio.BufferUnderflowException;
import java.nio.ByteOrder;
import java.util.List;

/**
 * An answer or a signal. Its body is decoded only on request, since signals carry whatever a user types.
 *
 * @param descriptors whoever gets an answer must close them
 */
public record DbusMessage(DbusHeader header, byte[] body, List<FileDescriptorHandle> descriptors) {
    private static final String ERRORS = "org.freedesktop.DBus.Error.";

    /** The connection ended before an answer came. */
    static final DbusMessage LOST = new DbusMessage(
            new DbusHeader(DbusHeader.ERROR, ByteOrder.LITTLE_ENDIAN, "", "", ERRORS + "Disconnected", 0, "", "", 0),
            new byte[0],
            List.of());

    public boolean ok() {
        return header.kind() != DbusHeader.ERROR;
    }

    /** Whether the peer left, so that it may or may not have done what was asked. */
    public boolean peerLeft() {
        return isError("NoReply") || isError("ServiceUnknown") || isError("Disconnected");
    }

    /** Whether the peer said that it has no such method. */
    public boolean unsupported() {
        return isError("UnknownMethod") || isError("UnknownInterface") || isError("NotSupported");
    }

    /** An error's name and the peer's own words, which only a trusted peer's may be shown. */
    public String errorText() {
        return header.errorName() + ": " + decode(header.signature()).text();
    }

    /** The first thing returned; empty after an error, or if it is malformed. */
    public DbusValue value() {
        return ok() ? decode(header.signature()) : DbusValue.NONE;
    }

    /** All that was returned, one item for each. */
    public DbusValue values() {
        return ok() ? decode("(" + header.signature() + ")") : DbusValue.NONE;
    }

    private DbusValue decode(String types) {
        try {
            return header.signature().isEmpty()
                    ? DbusValue.NONE
                    : new DbusValue(new DbusDecoder(body, header.order(), 0).first(types));
        } catch (IllegalArgumentException | IndexOutOfBoundsException | BufferUnderflowException _) {
            return DbusValue.NONE;
        }
    }

    private boolean isError(String name) {
        return !ok() && (ERRORS + name).equals(header.errorName());
    }
}
