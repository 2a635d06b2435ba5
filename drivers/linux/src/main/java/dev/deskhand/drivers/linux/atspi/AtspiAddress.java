package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.drivers.linux.dbus.DbusCall;
import dev.deskhand.drivers.linux.dbus.DbusValue;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where an element lives: a program's name on the bus, and a path within it. */
record AtspiAddress(String bus, String path) {
    static final String ROOT = "/org/a11y/atspi/accessible/root";
    static final String TYPES = "org.a11y.atspi.";
    private static final Pattern BUS = Pattern.compile(":[\\w-]{1,99}\\.[\\w-]{1,99}");
    private static final int LONGEST_PATH = 512;

    /** Nothing for the null reference, or for one so malformed that the bus would expel us for using it. */
    static Optional<AtspiAddress> of(DbusValue reference) {
        return of(reference.at(0).text(), reference.at(1).text());
    }

    static Stream<AtspiAddress> allOf(DbusValue references) {
        return references.items().stream().flatMap(reference -> of(reference).stream());
    }

    static Optional<AtspiAddress> of(String bus, String path) {
        boolean usable = isPath(path) && !path.equals("/org/a11y/atspi/null");
        return usable && BUS.matcher(bus).matches() ? Optional.of(new AtspiAddress(bus, path)) : Optional.empty();
    }

    private static boolean isPath(String path) {
        if (!path.startsWith("/") || path.endsWith("/") || path.contains("//") || path.length() > LONGEST_PATH) {
            return false;
        }
        for (int i = 0; i < path.length(); i++) {
            char c = path.charAt(i);
            if (c > 'z' || !(c == '/' || c == '_' || Character.isLetterOrDigit(c))) {
                return false;
            }
        }
        return true;
    }

    boolean isRoot() {
        return path.equals(ROOT);
    }

    /** A method that every element has. */
    DbusCall call(String member) {
        return call("Accessible", member);
    }

    DbusCall call(String type, String member) {
        return DbusCall.of(bus, path, TYPES + type, member);
    }

    DbusCall call(String type, String member, String signature, Object... arguments) {
        return new DbusCall(bus, path, TYPES + type, member, signature, List.of(arguments));
    }

    /** A property that every element has. */
    DbusCall get(String property) {
        return get("Accessible", property);
    }

    /** One property at a time: Qt 6.4 crashes when it is asked for all of them, and Chromium is no faster. */
    DbusCall get(String type, String property) {
        return DbusCall.get(bus, path, TYPES + type, property);
    }

    DbusCall set(String type, String property, double value) {
        return DbusCall.set(bus, path, TYPES + type, property, value);
    }
}
