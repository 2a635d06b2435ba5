package dev.deskhand.agent.yaml;

import dev.deskhand.core.tool.Finding;
import java.nio.file.Path;

/** A user's file, or a part of one, that cannot be used at all. */
public final class Unusable extends Exception {
    private final transient Finding finding;

    public Unusable(Finding finding) {
        super(finding.subject() + ": " + finding.detail());
        this.finding = finding;
    }

    /** A line of 0 stands for the whole file. */
    public Unusable(Path file, int line, String cause, String cure) {
        this(new Finding(Finding.Level.BROKEN, file + (line > 0 ? " line " + line : ""), cause, cure));
    }

    public Finding finding() {
        return finding;
    }
}
