import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/** Builds the repository that it is given into a runnable copy for Windows, in target\windows. */
public final class Assemble {
    private static final int FAILED = 1;
    private static final int IN_USE = 2;

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path root = Path.of(arguments[0]).toAbsolutePath().normalize();
        Path dist = Files.createDirectories(root.resolve("target")).resolve("windows");
        File stamp = FreshStart.stamp(root.toFile());
        long builtBefore = stamp.lastModified();
        // Several hosts may start at once; the first builds and the others wait for it.
        try (var lock = FileChannel.open(root.resolve("target/windows.lock"), CREATE, WRITE)) {
            lock.lock();
            if (stamp.lastModified() != builtBefore && !FreshStart.isStale(root.toFile())) {
                return;
            }
            if (Files.exists(dist)) {
                Files.move(moveAside(dist), dist);
            }
            var began = FileTime.from(Instant.now());
            runMaven(root);
            if (Files.exists(dist)) {
                remove(moveAside(dist));
            }
            assemble(root, dist);
            Files.setLastModifiedTime(Files.createFile(stamp.toPath()), began);
        }
    }

    private static void runMaven(Path root) throws IOException, InterruptedException {
        if (Stream.of(System.getenv("PATH").split(";"))
                .noneMatch(folder -> new File(folder, "mvn.cmd").exists() || new File(folder, "mvn.exe").exists())) {
            end(FAILED, "Deskhand is built with Maven. Install it from https://maven.apache.org and put mvn on PATH.");
        }
        System.err.println("Building Deskhand; the first time takes a minute or two.");
        var maven = new ProcessBuilder(
                        "cmd /d /c mvn -B -q -Dquick -Dmaven.test.skip -Dexec.skip -pl app -am package".split(" "))
                .directory(root.toFile())
                .inheritIO();
        maven.environment().put("JAVA_HOME", System.getProperty("java.home"));
        if (maven.start().waitFor() != 0) {
            end(FAILED, "The build failed.");
        }
    }

    private static void assemble(Path root, Path dist) throws IOException {
        Path built = root.resolve("app/target/quick");
        File app = Stream.of(built.toFile().listFiles((_, name) -> name.matches("deskhand-app-.*\\.jar")))
                .max(Comparator.comparingLong(File::lastModified))
                .orElseThrow();
        Files.createDirectories(dist.resolve("lib"));
        var classPath = new ArrayList<String>();
        String jars = app + File.pathSeparator + Files.readString(built.resolve("class-path")).strip();
        for (String jar : jars.split(File.pathSeparator)) {
            classPath.add("lib/" + Path.of(jar).getFileName());
            if (classPath.getLast().startsWith("lib/driver-bundle-")) {
                PlaywrightBundle.copy(Path.of(jar), dist.resolve(classPath.getLast()));
            } else {
                Files.copy(Path.of(jar), dist.resolve(classPath.getLast()));
            }
        }
        var manifest = new Manifest();
        Attributes attributes = manifest.getMainAttributes();
        attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        attributes.put(Attributes.Name.MAIN_CLASS, "dev.deskhand.app.Main");
        attributes.put(Attributes.Name.CLASS_PATH, String.join(" ", classPath));
        attributes.putValue("Enable-Native-Access", "ALL-UNNAMED");
        try (var jar = new JarOutputStream(Files.newOutputStream(dist.resolve("deskhand.jar")), manifest);
                var starter = FreshStart.class.getResourceAsStream("FreshStart.class")) {
            jar.putNextEntry(new JarEntry("FreshStart.class"));
            starter.transferTo(jar);
        }
        Files.copy(root.resolve("app/src/main/launch/jvm.options"), dist.resolve("jvm.options"));
        // cmd reads it in the console's code page.
        Files.write(
                dist.resolve("jdk.cmd"),
                ("@set \"deskhand_jdk=" + System.getProperty("java.home") + "\"\r\n").getBytes(System.out.charset()));
    }

    /** Windows renames no folder whose files are open, so a running Deskhand keeps all of its own. */
    private static Path moveAside(Path dist) throws IOException {
        Path aside = dist.resolveSibling("windows-" + System.currentTimeMillis());
        try {
            Files.move(dist, aside);
        } catch (FileSystemException _) {
            end(IN_USE, "Deskhand is running from " + dist + ", so that build stays until it has ended.");
        }
        return aside;
    }

    private static void remove(Path folder) throws IOException {
        try (var files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        }
    }

    private static void end(int code, String reason) {
        System.err.println(reason);
        System.exit(code);
    }
}
