package dev.deskhand.core.tool;

/** Tells a waiting client how far a call has come. */
public interface Progress {
    Progress IGNORED = (_, _, _) -> {};

    /** {@code done} must grow from one report to the next. */
    void report(double done, double total, String message);
}
