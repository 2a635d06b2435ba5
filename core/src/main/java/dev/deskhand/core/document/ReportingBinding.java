package dev.deskhand.core.document;

import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.schema.Binding;
import dev.deskhand.core.schema.SchemaMismatch;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Reports each part of a document that does not fit, at its line, and goes on without it. */
record ReportingBinding(DocumentNode source, Consumer<DoctorFinding> report) implements Binding {
    @Override
    public Binding under(String name) {
        return new ReportingBinding(source.at(List.of(name)), report);
    }

    @Override
    public void skip(SchemaMismatch mismatch) {
        DocumentNode where = source.at(mismatch.path());
        report.accept(where.broken(where.name() + " " + mismatch.problem(), mismatch.cure()));
    }

    @Override
    public void skipUnknown(String key, Collection<String> known) {
        report.accept(source.unknownKey(key, known));
    }

    @Override
    public Optional<String> spelling() {
        return source.json().isString() ? Optional.empty() : source.text();
    }
}
