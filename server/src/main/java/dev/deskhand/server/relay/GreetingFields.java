package dev.deskhand.server.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.LinkedHashMap;
import java.util.Map;

/** Named strings, written like a process's environment. A reader ignores names that it does not know. */
record GreetingFields(Map<String, String> values) {
    static final int MAX_BYTES = 8 << 20;

    GreetingFields() {
        this(new LinkedHashMap<>());
    }

    /** Neither may hold a NUL, nor the name an equals sign. */
    GreetingFields with(String name, Object value) {
        values.put(name, value.toString());
        return this;
    }

    String text(String name) {
        return values.getOrDefault(name, "");
    }

    long number(String name) {
        try {
            return Long.parseLong(text(name));
        } catch (NumberFormatException _) {
            return 0;
        }
    }

    byte[] encode() {
        var text = new StringBuilder();
        for (var entry : values.entrySet()) {
            text.append(entry.getKey()).append('=').append(entry.getValue()).append('\0');
        }
        return text.toString().getBytes(UTF_8);
    }

    static GreetingFields decode(byte[] bytes) {
        var fields = new GreetingFields();
        for (String entry : new String(bytes, UTF_8).split("\0")) {
            int equals = entry.indexOf('=');
            if (equals > 0) {
                fields.with(entry.substring(0, equals), entry.substring(equals + 1));
            }
        }
        return fields;
    }
}
