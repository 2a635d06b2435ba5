package dev.deskhand.drivers.common;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Spelling;
import dev.deskhand.core.text.Texts;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Finds an application among files that are named after theirs, such as shortcuts or bundles. */
public final class InstalledApplications {
    private static final int MAX_DEPTH = 3;

    private InstalledApplications() {}

    /** The first whose name, without the ending and in any case, is the one given. */
    public static Path find(String given, List<Path> folders, String ending) {
        var byName = new TreeMap<String, Path>(String.CASE_INSENSITIVE_ORDER);
        folders.forEach(folder -> collect(folder.toFile(), ending, MAX_DEPTH, byName));
        Path found = byName.get(given.strip());
        if (found == null) {
            throw new Failure(
                    Code.NO_SUCH_APP,
                    "no installed application is called " + Texts.quote(given, 80),
                    Spelling.nearest(given, byName.keySet())
                            .map(name -> "try " + Texts.quote(name))
                            .orElse("give its name as the system's list of applications shows it"));
        }
        return found;
    }

    private static void collect(File folder, String ending, int depth, Map<String, Path> byName) {
        for (File file : Objects.requireNonNullElse(folder.listFiles(), new File[0])) {
            String name = file.getName();
            if (name.toLowerCase(Locale.ROOT).endsWith(ending)) {
                byName.putIfAbsent(name.substring(0, name.length() - ending.length()), file.toPath());
            } else if (depth > 1) {
                collect(file, ending, depth - 1, byName);
            }
        }
    }
}
