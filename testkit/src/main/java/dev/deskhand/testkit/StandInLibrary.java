package dev.deskhand.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.ffi.NativeLibrary;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * C code that answers in place of another system's libraries, for the rest of this JVM's life. Linux answers a request for
 * a library with a loaded one of that soname, even if the name is a path.
 */
public final class StandInLibrary {
    private static final int JOURNAL_BYTES = 8192;

    /** What each stand-in has beside the functions that it stands in for. */
    interface Accounts {
        void take_journal(byte[] into);

        long objects_alive();
    }

    private final Accounts accounts;

    /** Compiles the resource, and loads it under each of the names. */
    public StandInLibrary(String resource, List<String> names) {
        try (var user = new ScratchUser();
                InputStream source = StandInLibrary.class.getResourceAsStream(resource)) {
            Path file = user.root().resolve("source.c");
            Files.copy(source, file);
            Path library = load(user, resource + ".so", file);
            names.forEach(name -> load(user, name, library));
            accounts = new NativeLibrary(resource + ".so").bind(Accounts.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The lines that it has noted since this was last asked. */
    public List<String> journal() {
        byte[] text = new byte[JOURNAL_BYTES];
        accounts.take_journal(text);
        return new String(text, UTF_8).replace("\0", "").lines().toList();
    }

    public long objectsAlive() {
        return accounts.objects_alive();
    }

    /** Some are released by cleaners. */
    public void awaitAllReleased() {
        TestWaits.patiently().until(() -> {
            System.gc();
            return objectsAlive() == 0;
        });
    }

    private static Path load(ScratchUser user, String soname, Path input) {
        Path library = user.root().resolve(Path.of(soname).getFileName());
        String link = "-Wl,--no-as-needed,-soname," + soname;
        user.run(user.environment(), "gcc", "-shared", "-fPIC", link, "-o", library.toString(), input.toString());
        assertThat(new NativeLibrary(library.toString()).has("take_journal")).isTrue();
        return library;
    }
}
