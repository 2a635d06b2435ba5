package dev.deskhand.drivers.linux.launch;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Spelling;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.text.Utf8;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The applications that an environment's data folders list. */
public record DesktopEntries(Environment environment) {
    private static final String ENDING = ".desktop";
    private static final int MAX_FILE_BYTES = 1 << 20;
    private static final int MAX_DEPTH = 6;

    /** By its id, by its name, or by the last part of an id such as {@code org.xfce.mousepad}; in any case. */
    public DesktopEntry find(String given) {
        String name = given.strip();
        List<DesktopEntry> installed = installed();
        List<DesktopEntry> shown =
                installed.stream().filter(entry -> !entry.is("NoDisplay")).toList();
        return only(name, installed, entry -> entry.id().equalsIgnoreCase(name) || (entry.id() + ENDING).equals(name))
                .or(() -> only(name, shown, entry -> entry.get("Name").equalsIgnoreCase(name)))
                .or(() -> only(name, shown, entry -> entry.shortId().equalsIgnoreCase(name)))
                .or(() -> only(name, shown, entry -> entry.isNamed(name)))
                .orElseThrow(() -> unknown(name, shown));
    }

    /** The executable that a bare name or an absolute path means. */
    Optional<Path> program(String name) {
        try {
            return name.startsWith("/")
                    ? Optional.of(Path.of(name)).filter(Files::isExecutable)
                    : environment.program(name);
        } catch (InvalidPathException _) {
            return Optional.empty();
        }
    }

    private static Optional<DesktopEntry> only(String name, List<DesktopEntry> entries, Predicate<DesktopEntry> test) {
        List<DesktopEntry> matches = entries.stream().filter(test).toList();
        if (matches.stream().map(entry -> entry.get("Exec")).distinct().count() > 1) {
            throw new Failure(
                    Code.AMBIGUOUS_TARGET,
                    "several applications are called " + Texts.quote(name),
                    "use one of " + matches.stream().map(DesktopEntry::id).toList());
        }
        return matches.stream().findFirst();
    }

    private static Failure unknown(String name, List<DesktopEntry> shown) {
        List<String> names = shown.stream()
                .filter(entry -> !entry.is("Terminal"))
                .map(entry -> entry.get("Name"))
                .distinct()
                .sorted()
                .toList();
        return new Failure(
                Code.LAUNCH_FAILED,
                "no installed application is called " + Texts.quote(name, 80),
                Spelling.nearest(name, names)
                        .map(nearest -> "try " + Texts.quote(nearest))
                        .orElseGet(() -> names.isEmpty()
                                ? "install it"
                                : "use one of: " + Texts.cut(String.join(", ", names), 600)));
    }

    /** The first folder that has an id decides about it, so that a user's entry can replace or hide the system's. */
    private List<DesktopEntry> installed() {
        var byId = new LinkedHashMap<String, DesktopEntry>();
        for (Path folder : folders()) {
            try (Stream<Path> files = Files.walk(folder, MAX_DEPTH, FileVisitOption.FOLLOW_LINKS)) {
                files.filter(file -> file.toString().endsWith(ENDING) && Files.isRegularFile(file))
                        .forEach(file -> {
                            String path = folder.relativize(file).toString().replace('/', '-');
                            byId.computeIfAbsent(
                                    path.substring(0, path.length() - ENDING.length()), id -> read(id, file));
                        });
            } catch (IOException | UncheckedIOException _) {
                // Most of the folders do not exist.
            }
        }
        return byId.values().stream()
                .filter(entry -> entry.get("Type").equals("Application") && !entry.is("Hidden"))
                .filter(entry -> entry.get("TryExec").isEmpty()
                        || program(entry.get("TryExec")).isPresent())
                .sorted(Comparator.comparing(DesktopEntry::id))
                .toList();
    }

    private static @Nullable DesktopEntry read(String id, Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return DesktopEntry.parse(id, file, Utf8.decode(in.readNBytes(MAX_FILE_BYTES), file.toString()));
        } catch (Utf8.MalformedException e) {
            LoggerFactory.getLogger(DesktopEntries.class).warn("An application is left out: {}", e.getMessage());
            return null;
        } catch (IOException | Failure _) {
            return null;
        }
    }

    private List<Path> folders() {
        String own =
                environment.get("XDG_DATA_HOME").orElseGet(() -> new UserFolders(environment).user() + "/.local/share");
        String shared = environment.get("XDG_DATA_DIRS").orElse("/usr/local/share:/usr/share");
        return Stream.concat(Stream.of(own), Arrays.stream(shared.split(":")))
                .filter(folder -> folder.startsWith("/"))
                .map(folder -> Path.of(folder, "applications"))
                .toList();
    }
}
