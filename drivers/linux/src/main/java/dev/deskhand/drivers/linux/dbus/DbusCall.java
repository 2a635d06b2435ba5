package dev.deskhand.drivers.linux.dbus;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.freedesktop.dbus.exceptions.DBusException;
import org.freedesktop.dbus.messages.Message;
import org.freedesktop.dbus.messages.MessageFactory;
import org.freedesktop.dbus.types.Variant;

/** A method call. The arguments are strings, booleans, integers and variants that fit the signature. */
public record DbusCall(
        String destination, String path, String type, String member, String signature, List<Object> arguments) {
    private static final String PROPERTIES = "org.freedesktop.DBus.Properties";

    public static DbusCall of(String destination, String path, String type, String member) {
        return new DbusCall(destination, path, type, member, "", List.of());
    }

    /** A call to the bus itself. */
    public static DbusCall toBus(String member) {
        return of("org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus", member);
    }

    /** Asks the bus for the signals that fit a rule. */
    public static DbusCall addMatch(String rule) {
        return toBus("AddMatch").with("s", "type='signal'," + rule);
    }

    public static DbusCall get(String destination, String path, String type, String property) {
        return of(destination, path, PROPERTIES, "Get").with("ss", type, property);
    }

    public static DbusCall set(String destination, String path, String type, String property, double value) {
        return of(destination, path, PROPERTIES, "Set").with("ssv", type, property, new Variant<>(value));
    }

    /** The same call with these arguments after those that it has. */
    public DbusCall with(String types, Object... values) {
        var all = new ArrayList<>(arguments);
        Collections.addAll(all, values);
        return new DbusCall(destination, path, type, member, signature + types, all);
    }

    /** Writes the call and returns its serial number as the answer will quote it. */
    long marshal(MessageFactory messages, ByteArrayOutputStream bytes) {
        try {
            String types = signature.isEmpty() ? null : signature;
            Message call =
                    messages.createMethodCall(destination, path, type, member, (byte) 0, types, arguments.toArray());
            for (byte[] part : call.getWireData()) {
                if (part != null) {
                    bytes.writeBytes(part);
                }
            }
            return call.getSerial() & 0xFFFFFFFFL;
        } catch (DBusException e) {
            throw new IllegalArgumentException("cannot marshal " + this, e);
        }
    }

    /** Leaves out the arguments, which may be typed text. */
    @Override
    public String toString() {
        return type + "." + member;
    }
}
