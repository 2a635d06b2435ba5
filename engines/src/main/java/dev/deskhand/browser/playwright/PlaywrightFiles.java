package dev.deskhand.browser.playwright;

import static java.util.Objects.requireNonNull;

import dev.deskhand.browser.engine.BrowserLaunch;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.text.ClassResources;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Playwright's driver and this platform's Node, unpacked once. Left alone, Playwright would do it at every start. */
public final class PlaywrightFiles {
    private static final String PACKAGE = "driver/package/";
    private static final boolean MAC = System.getProperty("os.name", "").startsWith("Mac");

    private PlaywrightFiles() {}

    /** The version of Playwright, whose builds of Firefox and WebKit are the only ones that it can drive. */
    public static String version() {
        return read("package.json").path("version").asString();
    }

    public static Path browsersFolder(UserFolders folders) {
        Environment environment = folders.environment();
        Path caches = environment
                .get(Environment.WINDOWS ? "LOCALAPPDATA" : "XDG_CACHE_HOME")
                .map(Path::of)
                .orElse(folders.user().resolve(MAC ? "Library/Caches" : ".cache"));
        return environment.get("PLAYWRIGHT_BROWSERS_PATH").map(Path::of).orElse(caches.resolve("ms-playwright"));
    }

    /** Whether Playwright's own build of that browser is on this machine. */
    public static boolean isInstalled(BrowserLaunch.Kind kind, UserFolders folders) {
        String[] present =
                Objects.requireNonNullElse(browsersFolder(folders).toFile().list(), new String[0]);
        return read("browsers.json")
                .path("browsers")
                .valueStream()
                .filter(build -> build.path("name").asString().equals(kind.toString()))
                .flatMap(build -> Stream.concat(
                        Stream.of(build.path("revision")),
                        build.path("revisionOverrides").valueStream()))
                .anyMatch(revision -> Arrays.stream(present)
                        .anyMatch(name -> name.matches(kind + "(_\\w.*)?-" + revision.asString())));
    }

    public static String installCommand(String browsers) {
        return "npx playwright@" + version() + " install " + browsers;
    }

    /** The Node that comes with the driver, for a machine that has no other. */
    public static Optional<Path> node(UserFolders folders) {
        Path folder = unpacked(folders);
        return Stream.of("node", "node.exe")
                .map(folder::resolve)
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** The folder with the driver in it. Of processes that unpack it together, the first to finish wins. */
    static Path unpacked(UserFolders folders) {
        Path folder = folders.data().resolve("browser/playwright-" + version());
        if (Files.isDirectory(folder)) {
            return folder;
        }
        Path draft = folder.resolveSibling("unpacking-" + UUID.randomUUID());
        try {
            String node = Environment.WINDOWS ? "node.exe" : "node";
            copy(PACKAGE, "cli.js", draft.resolve("package"));
            copy("driver/" + platform() + "/", node, draft);
            draft.resolve(node).toFile().setExecutable(true);
            Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            if (!Files.isDirectory(folder)) {
                throw new Failure(
                        Code.DRIVER_UNAVAILABLE,
                        "Playwright cannot be unpacked: " + PrivateFiles.explain(e),
                        "free some space in " + folders.data(),
                        e);
            }
        } finally {
            PrivateFiles.deleteTree(draft);
        }
        return folder;
    }

    private static String platform() {
        String chip = System.getProperty("os.arch", "").equals("aarch64") ? "-arm64" : "";
        return Environment.WINDOWS ? "win32_x64" : (MAC ? "mac" : "linux") + chip;
    }

    /** Copies a folder out of whichever jar holds the named file of it. */
    private static void copy(String prefix, String known, Path into) throws IOException {
        URL found = PlaywrightFiles.class.getResource("/" + prefix + known);
        if (found == null) {
            throw new Failure(
                    Code.DRIVER_UNAVAILABLE,
                    "this build of Deskhand lacks Playwright's " + prefix + known,
                    "rebuild it");
        }
        var connection = (JarURLConnection) found.openConnection();
        connection.setUseCaches(false);
        try (JarFile jar = connection.getJarFile()) {
            for (JarEntry entry : jar.stream()
                    .filter(one -> !one.isDirectory() && one.getName().startsWith(prefix))
                    .toList()) {
                Path file = into.resolve(entry.getName().substring(prefix.length()));
                PrivateFiles.folder(requireNonNull(file.getParent()));
                Files.copy(jar.getInputStream(entry), file);
            }
        }
    }

    private static JsonNode read(String name) {
        return Json.parse(ClassResources.text(PlaywrightFiles.class, "/" + PACKAGE + name));
    }
}
