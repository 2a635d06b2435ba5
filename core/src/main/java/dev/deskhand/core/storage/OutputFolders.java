package dev.deskhand.core.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;

/**
 * Each workspace's {@code .deskhand/out} folder. It ignores itself in git, and when the captures saved there pass the
 * cap the oldest are deleted. Files in deeper folders, such as a sandbox's, are the user's and are never deleted.
 */
public final class OutputFolders {
    /** The most that one workspace's captures take. */
    public static final long DEFAULT_CAP_BYTES = 256L << 20;

    private static final String CURE = "make the workspace writable or free some space";
    static final Path OUT = Path.of(".deskhand", "out");
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmssSSS'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final Pattern CAPTURE_NAME = Pattern.compile("\\d{8}T\\d{9}Z-\\d{3}\\.\\w+");

    private final long capBytes;
    private final AtomicInteger sequence = new AtomicInteger();
    private final Map<Path, AtomicLong> roomLeft = new ConcurrentHashMap<>();

    public OutputFolders(long capBytes) {
        this.capBytes = capBytes;
    }

    /** A folder such as {@code browse/downloads} under the output folder, created if needed. */
    public Path folder(Path workspace, String area) {
        Path folder = WorkspacePath.withoutLinks(workspace, OUT.resolve(area));
        try {
            PrivateFiles.folder(folder);
            Path ignore = workspace.resolve(OUT).resolve(".gitignore");
            if (!Files.exists(ignore, LinkOption.NOFOLLOW_LINKS)) {
                PrivateFiles.replace(ignore, "*\n".getBytes(UTF_8));
            }
            return folder;
        } catch (IOException e) {
            throw PrivateFiles.unwritable(e, CURE);
        }
    }

    /** A name that sorts by time and differs from this process's others. */
    public String freshName() {
        String number = Integer.toString(1000 + Math.floorMod(sequence.incrementAndGet(), 1000));
        return STAMP.format(Instant.now()) + "-" + number.substring(1);
    }

    /** Saves a capture under a new name with the ending, such as {@code .png}. */
    public Path save(Path workspace, String area, String ending, byte[] content) {
        Path folder = folder(workspace, area);
        try {
            makeRoom(workspace.resolve(OUT), content.length);
            while (true) {
                try {
                    Path file = folder.resolve(freshName() + ending);
                    PrivateFiles.create(file, content);
                    return file;
                } catch (FileAlreadyExistsException _) {
                    // Another process took the name in the same millisecond.
                }
            }
        } catch (IOException e) {
            throw PrivateFiles.unwritable(e, CURE);
        }
    }

    /** Saves to a path that {@link WorkspacePath#forOutput} allowed. */
    public Path saveAs(Path file, byte[] content) {
        try {
            PrivateFiles.folder(requireNonNull(file.getParent()));
            PrivateFiles.replace(file, content);
            return file;
        } catch (IOException e) {
            throw PrivateFiles.unwritable(e, CURE);
        }
    }

    /** Lists the folder only once per eighth of the cap, which also notices what other processes saved. */
    private void makeRoom(Path out, int bytes) throws IOException {
        AtomicLong room = roomLeft.computeIfAbsent(out, _ -> new AtomicLong());
        if (room.addAndGet(-bytes) < 0) {
            room.set(capBytes / 8);
            keepNewest(out, capBytes - capBytes / 8 - bytes);
        }
    }

    private static void keepNewest(Path out, long bytes) throws IOException {
        var captures = new ArrayList<File>();
        try (DirectoryStream<Path> areas =
                Files.newDirectoryStream(out, area -> Files.isDirectory(area, LinkOption.NOFOLLOW_LINKS))) {
            for (Path area : areas) {
                File[] found = area.toFile()
                        .listFiles((_, name) -> CAPTURE_NAME.matcher(name).matches());
                captures.addAll(found == null ? List.of() : List.of(found));
            }
        }
        captures.sort(Comparator.comparing(File::getName).reversed());
        long total = 0;
        for (File capture : captures) {
            total += capture.length();
            if (total > bytes) {
                Files.deleteIfExists(capture.toPath());
            }
        }
    }
}
