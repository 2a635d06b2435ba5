package dev.deskhand.core.schema;

import java.util.Collection;
import java.util.Optional;

/** Where a value comes from, and what becomes of a part of it that does not fit. The defaults refuse the whole. */
public interface Binding {
    /** For a caller's arguments, and for limits that must hold in full or not at all. */
    Binding STRICT = new Binding() {};

    /** A component of such a type needs no {@link Arg}. It is handed its {@link #source} unchecked, even if absent. */
    interface Source {}

    /** The same for the value under a key or an index. */
    default Binding under(String name) {
        return this;
    }

    /** If this returns, an optional field takes its default, and an entry of a list or map is left out. */
    default void skip(SchemaMismatch mismatch) {
        throw mismatch;
    }

    /** If this returns, the key is passed over. */
    default void skipUnknown(String key, Collection<String> known) {
        throw SchemaMismatch.unknown(key, known);
    }

    /** A number or boolean as it was written, for a field that wants text. */
    default Optional<String> spelling() {
        return Optional.empty();
    }

    default Source source() {
        throw new IllegalStateException("this value comes from no document");
    }
}
