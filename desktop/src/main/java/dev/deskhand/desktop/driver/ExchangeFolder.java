package dev.deskhand.desktop.driver;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import java.util.List;

/** The folder {@code ~/exchange} of a sandbox. Names are relative to it, and hold no {@code ..}. */
public interface ExchangeFolder {
    int MAX_BYTES = 128 << 20;
    int MAX_LISTED = 1000;

    /** A regular file, and its size in bytes. */
    record Entry(String name, long bytes) {}

    /** Up to {@link #MAX_LISTED} files, and one more if there are more. */
    List<Entry> list(Deadline deadline);

    /** Returns once the whole file is there under its name. */
    void put(String name, byte[] content, Deadline deadline);

    byte[] get(String name, Deadline deadline);

    static Failure missing(String name) {
        return new Failure(
                Code.FILE_NOT_FOUND,
                "~/exchange has no regular file " + Texts.quote(name),
                "list it, or save the file there first");
    }

    static Failure tooLarge(String name) {
        return new Failure(
                Code.TOO_LARGE, Texts.quote(name) + " is over " + (MAX_BYTES >> 20) + " MiB", "compress or split it");
    }
}
