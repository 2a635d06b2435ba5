package dev.deskhand.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Reads the files that are built into Deskhand. One that is missing is a fault of the build. */
public final class ClassResources {
    private ClassResources() {}

    public static String text(Class<?> beside, String name) {
        try (InputStream source = requireNonNull(beside.getResourceAsStream(name), name)) {
            return new String(source.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
