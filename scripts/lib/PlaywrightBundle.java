import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;

/** Copies Playwright's bundle, which has a Node for each of five platforms, with only the one that this JDK can use. */
public final class PlaywrightBundle {
    public static void main(String[] arguments) throws IOException {
        copy(Path.of(arguments[0]), Path.of(arguments[1]));
    }

    /** What stays is not compressed again, so this is quick and gives the same bytes each time. */
    static void copy(Path bundle, Path to) throws IOException {
        // PlaywrightFiles looks for the same folder.
        String system = System.getProperty("os.name");
        String chip = System.getProperty("os.arch").equals("aarch64") ? "-arm64" : "";
        String own = system.startsWith("Windows") ? "win32_x64" : (system.startsWith("Mac") ? "mac" : "linux") + chip;
        try (var jar = FileSystems.newFileSystem(Files.copy(bundle, to));
                var files = Files.walk(jar.getPath("driver"))) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                if (file.getNameCount() > 1 && !file.getName(1).toString().equals(own)) {
                    Files.delete(file);
                }
            }
        }
    }
}
