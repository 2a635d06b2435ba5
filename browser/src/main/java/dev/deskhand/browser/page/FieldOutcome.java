package dev.deskhand.browser.page;

/**
 * What came of putting something into a field.
 *
 * @param remark a sentence for the caller, which never holds typed text; often empty
 */
public record FieldOutcome(Verdict verdict, String remark, FieldCheck check) {
    /** What reading the field back showed. */
    public enum Verdict {
        /** It holds what was given, at most with other separators. */
        HELD,
        /** It holds all that was given, in another case or with more. */
        ALTERED,
        /** A part of what was given is missing or wrong. */
        DAMAGED,
        /** The page took the input, and shows no text that could be compared. */
        UNSEEN,
        /** The field went away, or a dialog came, before it could be read. */
        UNREAD
    }

    static final FieldOutcome UNREAD =
            doubtful(Verdict.UNREAD, "The page moved on before its state could be read back.");

    static FieldOutcome held(FieldCheck check) {
        return new FieldOutcome(Verdict.HELD, "", check);
    }

    static FieldOutcome doubtful(Verdict verdict, String remark) {
        return new FieldOutcome(verdict, remark, FieldCheck.NONE);
    }

    FieldOutcome remarking(String more) {
        return new FieldOutcome(verdict, (remark + " " + more).strip(), check);
    }
}
