package dev.deskhand.core.schema;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import java.util.List;
import java.util.stream.Stream;

/** A JSON value that does not fit its {@link RecordSchema}. */
public final class SchemaMismatch extends RuntimeException {
    private final List<String> path;
    private final String problem;
    private final String cure;

    SchemaMismatch(String problem, String cure) {
        this(List.of(), problem, cure);
    }

    private SchemaMismatch(List<String> path, String problem, String cure) {
        super(problem, null, false, false);
        this.path = path;
        this.problem = problem;
        this.cure = cure;
    }

    /** The same mismatch as seen from one level further out. */
    public SchemaMismatch under(String name) {
        return new SchemaMismatch(Stream.concat(Stream.of(name), path.stream()).toList(), problem, cure);
    }

    /** The names and indexes that lead to the value. */
    public List<String> path() {
        return path;
    }

    public Failure toFailure() {
        String subject = path.isEmpty() ? "the input" : Texts.oneLine(Texts.cut(String.join(".", path), 80));
        return Failure.invalid(subject + " " + problem, cure);
    }
}
