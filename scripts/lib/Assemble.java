import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/**
 * What the script "assemble" is elsewhere: turns a Maven build into a runnable copy on Windows. Arguments: the folder to
 * make, the file of JVM options, the application's jar, and the file with its class path.
 */
public final class Assemble {
    public static void main(String[] arguments) throws IOException {
        Path dist = Path.of(arguments[0]);
        if (Files.exists(dist)) {
            remove(dist);
        }
        Files.createDirectories(dist.resolve("lib"));
        var classPath = new ArrayList<String>();
        String jars = arguments[2] + File.pathSeparator + Files.readString(Path.of(arguments[3])).strip();
        for (String jar : jars.split(File.pathSeparator)) {
            classPath.add("lib/" + Path.of(jar).getFileName());
            Files.copy(Path.of(jar), dist.resolve(classPath.getLast()));
        }
        var manifest = new Manifest();
        Attributes attributes = manifest.getMainAttributes();
        attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        attributes.put(Attributes.Name.MAIN_CLASS, "dev.deskhand.app.Main");
        attributes.put(Attributes.Name.CLASS_PATH, String.join(" ", classPath));
        attributes.putValue("Enable-Native-Access", "ALL-UNNAMED");
        new JarOutputStream(Files.newOutputStream(dist.resolve("deskhand.jar")), manifest).close();
        Files.copy(Path.of(arguments[1]), dist.resolve("jvm.options"));
        // Last, since the launcher takes it for the sign of a whole build. cmd reads it in the console's code page.
        Files.write(
                dist.resolve("jdk.cmd"),
                ("@set \"deskhand_jdk=" + System.getProperty("java.home") + "\"\r\n").getBytes(System.out.charset()));
    }

    /** Windows renames no folder whose files are open, so a running Deskhand keeps all of its own. */
    private static void remove(Path dist) throws IOException {
        Path old = dist.resolveSibling("windows-" + System.currentTimeMillis());
        try {
            Files.move(dist, old);
        } catch (FileSystemException e) {
            System.err.println("Deskhand is still running from " + dist + "; end it, and build again.");
            System.exit(1);
        }
        try (var files = Files.walk(old)) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        }
    }
}
