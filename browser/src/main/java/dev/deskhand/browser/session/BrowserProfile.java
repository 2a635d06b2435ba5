package dev.deskhand.browser.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.browser.engine.BrowserCookie;
import dev.deskhand.browser.engine.BrowserFailures;
import dev.deskhand.browser.engine.BrowserLaunch;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.text.Texts;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * A browser's data folder, in use. A lock beside it tells every process so, until its owner dies.
 *
 * @param persistent false for one that is deleted on closing
 */
record BrowserProfile(Path folder, boolean persistent, FileChannel lock) implements AutoCloseable {
    private static final Duration SETTLING = Duration.ofMinutes(1);

    /** Closing any channel to a file drops the whole process's lock on it, so our own are never opened twice. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    Path downloads() {
        return folder.resolve("arriving");
    }

    /** The browser drops cookies with no expiry when it ends, and many logins are just such a cookie. */
    void keep(List<BrowserCookie> cookies) {
        try {
            var sessionCookies =
                    cookies.stream().filter(cookie -> cookie.expires() < 0).toList();
            PrivateFiles.replace(cookieFile(), Json.write(sessionCookies).getBytes(UTF_8));
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    /** Each saving is used once, so that after a crash an old login cannot undo a later logout. */
    List<BrowserCookie> takeKept() {
        try {
            var kept = List.of(Json.MAPPER.readValue(Files.readAllBytes(cookieFile()), BrowserCookie[].class));
            Files.delete(cookieFile());
            return kept;
        } catch (IOException | JacksonException _) {
            return List.of();
        }
    }

    private Path cookieFile() {
        return folder.resolve("session-cookies.json");
    }

    @Override
    public void close() {
        PrivateFiles.deleteTree(persistent ? downloads() : folder);
        if (!persistent) {
            PrivateFiles.deleteTree(lockOf(folder));
        }
        release(folder, lock);
    }

    static BrowserProfile open(UserFolders folders, BrowserLaunch.Kind kind, @Nullable String name) {
        if (name != null && !name.matches("\\w[\\w.-]{0,39}")) {
            throw Failure.invalid(Texts.quote(name) + " is not a profile name", "use letters, digits, _ and -");
        }
        Path root = folders.data().resolve("browser");
        Path folder = name == null
                ? root.resolve("passing").resolve(UUID.randomUUID().toString())
                : root.resolve("profiles").resolve(kind + "-" + name);
        try {
            sweep(root.resolve("passing"));
            PrivateFiles.folder(folder.resolve("arriving"));
            return take(folder, name != null)
                    .orElseThrow(() -> BrowserFailures.launch(
                            "the profile " + name + " is in use by another caller's browser",
                            "use another profile, or wait until that browser is closed"));
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    /** Removes what killed processes left. */
    private static void sweep(Path temporary) throws IOException {
        long old = System.currentTimeMillis() - SETTLING.toMillis();
        File[] left = temporary.toFile().listFiles(file -> file.isDirectory() && file.lastModified() < old);
        for (File folder : left == null ? new File[0] : left) {
            take(folder.toPath(), false).ifPresent(BrowserProfile::close);
        }
    }

    private static Optional<BrowserProfile> take(Path folder, boolean persistent) throws IOException {
        if (!HELD.add(folder)) {
            return Optional.empty();
        }
        FileChannel channel = null;
        BrowserProfile profile = null;
        try {
            channel = PrivateFiles.open(lockOf(folder), StandardOpenOption.CREATE);
            profile = channel.tryLock() == null ? null : new BrowserProfile(folder, persistent, channel);
        } catch (OverlappingFileLockException _) {
            // This process holds it under another path.
        } finally {
            if (profile == null) {
                release(folder, channel);
            }
        }
        return Optional.ofNullable(profile);
    }

    private static void release(Path folder, @Nullable FileChannel lock) {
        try (lock) {
            // Closing the channel is what unlocks it.
        } catch (IOException _) {
            // The lock then ends with the process.
        } finally {
            HELD.remove(folder);
        }
    }

    private static Path lockOf(Path folder) {
        return folder.resolveSibling("." + folder.getFileName() + ".lock");
    }

    private static Failure unusable(IOException e) {
        return PrivateFiles.unwritable(e, "make Deskhand's data folder writable or free some space");
    }
}
