package dev.deskhand.desktop.session;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.storage.PrivateFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import org.slf4j.LoggerFactory;

/**
 * A file that tells every Deskhand process that a workspace has a live sandbox or remote session. It is named for the
 * process that owns it, so that one left by a killed process counts for nothing.
 */
record SandboxMarkerFile(Path file) {
    static SandboxMarkerFile place(Caller caller) {
        Path file =
                folderOf(caller).resolve(prefixOf(caller) + nameOf(ProcessHandle.current()) + "-" + System.nanoTime());
        try {
            PrivateFiles.folder(folderOf(caller));
            PrivateFiles.create(file, new byte[0]);
        } catch (IOException e) {
            LoggerFactory.getLogger(SandboxMarkerFile.class)
                    .warn("Other processes will not know of this sandbox: {}", PrivateFiles.explain(e));
        }
        return new SandboxMarkerFile(file);
    }

    static boolean existsFor(Caller caller) {
        File[] marks = folderOf(caller).toFile().listFiles();
        boolean found = false;
        for (File mark : marks == null ? new File[0] : marks) {
            if (isLive(mark.getName())) {
                found |= mark.getName().startsWith(prefixOf(caller));
            } else {
                new SandboxMarkerFile(mark.toPath()).remove();
            }
        }
        return found;
    }

    void remove() {
        var _ = file.toFile().delete();
    }

    private static boolean isLive(String name) {
        String[] parts = name.split("-");
        return parts.length > 2 && isRunning(parts[1] + "-" + parts[2]);
    }

    /** Whether the process of this {@linkplain #nameOf name} is still there. */
    static boolean isRunning(String owner) {
        String pid = owner.split("-")[0];
        return pid.matches("\\d{1,10}")
                && ProcessHandle.of(Long.parseLong(pid))
                        .filter(process -> nameOf(process).equals(owner))
                        .isPresent();
    }

    /** The program's name guards against a reused id; start times, read in two processes, can differ. */
    static String nameOf(ProcessHandle process) {
        return process.pid() + "-"
                + Integer.toHexString(process.info().command().orElse("").hashCode());
    }

    private static String prefixOf(Caller caller) {
        return Integer.toHexString(caller.workspace().toString().hashCode()) + "-";
    }

    private static Path folderOf(Caller caller) {
        return caller.folders().run().resolve("sandboxes");
    }
}
