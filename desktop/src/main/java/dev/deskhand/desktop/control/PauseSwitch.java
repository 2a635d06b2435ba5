package dev.deskhand.desktop.control;

import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.storage.PrivateFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The emergency stop: a file whose presence forbids agents' input. It outlives every process. */
public final class PauseSwitch {
    private final Path folder;
    private final File file;

    public PauseSwitch(UserFolders homes) {
        folder = homes.run();
        file = homes.pauseFile().toFile();
    }

    public boolean isOn() {
        return file.exists();
    }

    /** Tells whether this call made the change. The file is empty, so that a full disk is unlikely to prevent it. */
    public boolean engage() {
        try {
            PrivateFiles.folder(folder);
            return file.createNewFile();
        } catch (IOException e) {
            throw new Failure(
                    Code.STORAGE_ERROR,
                    "Deskhand is NOT paused, because " + file + " cannot be made (" + PrivateFiles.explain(e) + ")",
                    "end the agent's process instead",
                    e);
        }
    }

    /** Tells whether it was on. Only a person's command or the console calls this, never a tool. */
    public boolean lift() {
        try {
            return Files.deleteIfExists(file.toPath());
        } catch (IOException e) {
            throw new Failure(
                    Code.STORAGE_ERROR, "still paused: " + PrivateFiles.explain(e), "delete that file yourself", e);
        }
    }

    /** Whether the stop is on, and whether it could be put on. */
    public DoctorFinding diagnose() {
        String subject = "Emergency stop";
        if (isOn()) {
            return DoctorFinding.limited(subject, "paused, so agents' input is refused", "run `deskhand resume`");
        }
        Path existing = folder;
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        return Files.isDirectory(existing) && Files.isWritable(existing)
                ? DoctorFinding.ok(subject, "ready: `deskhand pause`")
                : DoctorFinding.broken(
                        subject,
                        "nothing can be written in " + existing,
                        "make it a writable folder, or set DESKHAND_DATA_DIR");
    }

    /** Why an agent may send no input, while it is on. */
    Optional<Failure> objection() {
        return !isOn()
                ? Optional.empty()
                : Optional.of(new Failure(
                        Code.PAUSED,
                        "the user has pressed the emergency stop, which ends all input",
                        "tell the user and wait: only they can resume, and reading still works"));
    }
}
