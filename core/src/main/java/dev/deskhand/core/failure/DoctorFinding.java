package dev.deskhand.core.failure;

import java.util.function.Supplier;

/**
 * One line of {@code deskhand doctor}.
 *
 * @param cure how to mend it; empty when nothing is wrong
 */
public record DoctorFinding(Level level, String subject, String detail, String cure) {
    /** How much a finding matters. */
    public enum Level {
        OK,
        /** Something optional is missing. */
        LIMITED,
        BROKEN
    }

    public static DoctorFinding ok(String subject, String detail) {
        return new DoctorFinding(Level.OK, subject, detail, "");
    }

    public static DoctorFinding broken(String subject, String detail, String cure) {
        return new DoctorFinding(Level.BROKEN, subject, detail, cure);
    }

    public static DoctorFinding limited(String subject, String detail, String cure) {
        return new DoctorFinding(Level.LIMITED, subject, detail, cure);
    }

    public static DoctorFinding limited(String subject, Failure failure) {
        return limited(subject, failure.reason(), failure.nextStep());
    }

    /** What a check says, or how it failed. A cancellation is no finding, and is thrown. */
    public static DoctorFinding of(String subject, Supplier<String> check) {
        try {
            return ok(subject, check.get());
        } catch (Failure failure) {
            if (failure.code() == Code.CANCELLED) {
                throw failure;
            }
            return limited(subject, failure);
        }
    }

    /** All but its level, for a warning. */
    public String sentence() {
        return subject + ": " + detail + "; " + cure;
    }
}
