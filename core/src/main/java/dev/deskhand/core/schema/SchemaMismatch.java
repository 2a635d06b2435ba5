package dev.deskhand.core.schema;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Spelling;
import dev.deskhand.core.text.Texts;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** A JSON value that does not fit its {@link RecordSchema}. */
public final class SchemaMismatch extends RuntimeException {
    /** What is wrong, for callers that answer each with a code of their own. */
    public enum Kind {
        UNKNOWN_NAME,
        MISSING,
        INVALID
    }

    private final Kind kind;
    private final List<String> path;
    private final String problem;
    private final String cure;

    SchemaMismatch(String problem, String cure) {
        this(Kind.INVALID, List.of(), problem, cure);
    }

    private SchemaMismatch(Kind kind, List<String> path, String problem, String cure) {
        super(problem, null, false, false);
        this.kind = kind;
        this.path = path;
        this.problem = problem;
        this.cure = cure;
    }

    static SchemaMismatch unknown(String name, Collection<String> known) {
        String all = known.isEmpty() ? "leave it out" : "valid names are " + String.join(", ", known);
        String cure = Spelling.advice(name, known, "the nearest valid name is ", all);
        return new SchemaMismatch(Kind.UNKNOWN_NAME, List.of(name), "is not a known name", cure);
    }

    static SchemaMismatch missing() {
        return new SchemaMismatch(Kind.MISSING, List.of(), "is required", "add it");
    }

    public Kind kind() {
        return kind;
    }

    /** The same mismatch as seen from one level further out. */
    public SchemaMismatch under(String name) {
        return new SchemaMismatch(
                kind, Stream.concat(Stream.of(name), path.stream()).toList(), problem, cure);
    }

    /** The names and indexes that lead to the value. */
    public List<String> path() {
        return path;
    }

    /** What follows the value's name in a message, such as {@code is required}. */
    public String problem() {
        return problem;
    }

    public String cure() {
        return cure;
    }

    public Failure toFailure() {
        String subject = path.isEmpty() ? "the input" : Texts.oneLine(Texts.cut(String.join(".", path), 80));
        return Failure.invalid(subject + " " + problem, cure);
    }
}
