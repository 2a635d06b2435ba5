package dev.deskhand.core.text;

import dev.deskhand.core.failure.Failure;

/**
 * Something that a read left out. Both texts are clauses with no full stop.
 *
 * @param remedy how to get it; empty if there is no way, or the reply has said it
 */
public record Omission(Kind kind, String what, String remedy) {
    /** Why it is missing. */
    public enum Kind {
        /** It was read, and did not fit the reply. */
        TRUNCATED("... truncated"),
        /** It was passed over on purpose. */
        LEFT_OUT("left out"),
        /** It could not be read, so nothing is known of it. */
        UNREAD("cut"),
        /** What an action did to it is unknown. */
        UNOBSERVED("not observed");

        private final String label;

        Kind(String label) {
            this.label = label;
        }
    }

    /** {@code unit} is a plural, such as "lines". */
    public static Omission truncated(long count, String unit, String remedy) {
        return new Omission(Kind.TRUNCATED, count + " more " + unit, remedy);
    }

    public static Omission leftOut(String what, String remedy) {
        return new Omission(Kind.LEFT_OUT, what, remedy);
    }

    public static Omission unread(String what, String remedy) {
        return new Omission(Kind.UNREAD, what, remedy);
    }

    public static Omission unobserved(Failure why) {
        return new Omission(Kind.UNOBSERVED, why.reason(), why.nextStep());
    }

    /** The line that tells a model of it. */
    @Override
    public String toString() {
        return "[" + kind.label + ": " + what + (remedy.isEmpty() ? "" : "; " + remedy) + "]";
    }
}
