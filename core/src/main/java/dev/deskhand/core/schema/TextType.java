package dev.deskhand.core.schema;

import dev.deskhand.core.text.Texts;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A string: trimmed and not blank, unless it is verbatim. */
record TextType(ValueBounds bounds, boolean verbatim) implements ValueType {
    @Override
    public ObjectNode schema() {
        return ValueType.schemaOf("string");
    }

    @Override
    public String read(JsonNode given, Binding binding) {
        // Without its spelling (1.50, 1e3), a fraction cannot be made text again.
        Optional<String> spelling = binding.spelling();
        if (spelling.isEmpty() && !given.isString() && !given.isIntegralNumber()) {
            throw ValueType.wrongKind(given, "a string", "\"text\"");
        }
        String written = spelling.orElseGet(given::asString);
        String text = verbatim ? written : written.strip();
        if (text.isEmpty() && !verbatim && bounds.min() != 0) {
            throw new SchemaMismatch("is blank", "give it a value or leave it out");
        }
        bounds.checkLength(Texts.length(text), "characters");
        return text;
    }

    boolean countsAsAbsent(JsonNode given) {
        return !verbatim
                && bounds.min() == 0
                && given.isString()
                && given.stringValue().isBlank();
    }
}
