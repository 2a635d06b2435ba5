package dev.deskhand.drivers.linux.dbus;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.drivers.linux.system.StreamSocket;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reaches the sockets that bus addresses name. A sandbox's paths mean something else on the host. */
public interface DbusSockets {
    StreamSocket connect(String path) throws IOException;

    /** The first socket file among a bus address's alternatives; no other transport is ever used. */
    static String pathIn(String address) throws IOException {
        Matcher path = Pattern.compile("(?:^|;)unix:(?:[^;]*?,)??path=([^,;]*)").matcher(address);
        if (!path.find()) {
            throw new IOException("its address names no socket file (unix:path=)");
        }
        try {
            return URLDecoder.decode(path.group(1).replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw new IOException("its address is malformed", e);
        }
    }
}
