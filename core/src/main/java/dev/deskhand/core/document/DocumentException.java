package dev.deskhand.core.document;

import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import java.nio.file.Path;

/** A user's file, or a part of one, that cannot be used at all. */
public final class DocumentException extends Exception {
    private final transient DoctorFinding finding;
    private final int line;

    public DocumentException(DoctorFinding finding) {
        this.finding = finding;
        line = 0;
    }

    /** A line of 0 stands for the whole file. */
    public DocumentException(Path file, int line, String cause, String cure) {
        finding = DoctorFinding.broken(DocumentNode.place(file, line), cause, cure);
        this.line = line;
    }

    /** Where the parser stopped, or 0. */
    public int line() {
        return line;
    }

    @Override
    public String getMessage() {
        return finding.subject() + ": " + finding.detail();
    }

    public DoctorFinding finding() {
        return finding;
    }

    public Failure toFailure() {
        return Failure.invalid(getMessage(), finding.cure());
    }
}
