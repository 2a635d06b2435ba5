package dev.deskhand.agent.yaml;

import dev.deskhand.core.failure.DoctorFinding;
import java.nio.file.Path;

/** A user's file, or a part of one, that cannot be used at all. */
public final class DocumentException extends Exception {
    private final transient DoctorFinding finding;

    public DocumentException(DoctorFinding finding) {
        super(finding.subject() + ": " + finding.detail());
        this.finding = finding;
    }

    /** A line of 0 stands for the whole file. */
    public DocumentException(Path file, int line, String cause, String cure) {
        this(new DoctorFinding(DoctorFinding.Level.BROKEN, file + (line > 0 ? " line " + line : ""), cause, cure));
    }

    public DoctorFinding finding() {
        return finding;
    }
}
