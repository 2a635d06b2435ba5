package dev.deskhand.core.config;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.RecordSchema;
import dev.deskhand.core.schema.SchemaMismatch;
import dev.deskhand.core.text.Spelling;
import dev.deskhand.core.text.Texts;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One configuration file as it was read. An absent file has an empty root.
 *
 * @param lines the line of each value, by its path
 * @param problem why the file cannot be used, with its name and line
 */
record ConfigFile(
        Path path,
        ObjectNode root,
        Map<List<String>, Integer> lines,
        @Nullable String problem) {
    static ConfigFile broken(Path path, int line, String why) {
        return new ConfigFile(path, Json.object(), Map.of(), path + (line > 0 ? " line " + line : "") + ": " + why);
    }

    /** This file's vote on a gate such as {@code computerUse}. Only a real boolean {@code true} is not a veto. */
    FamilyGate vote(String key) {
        if (problem != null) {
            return FamilyGate.vetoed(problem);
        }
        JsonNode value = root.path(key);
        if (value.isMissingNode()) {
            return FamilyGate.UNDECIDED;
        } else if (value.isBoolean() && value.booleanValue()) {
            return new FamilyGate(List.of(), true);
        }
        return FamilyGate.vetoed(
                at(List.of(key)) + key + (value.isBoolean() ? " is false" : " is not a bare true or false"));
    }

    /** The section as written, without the keys that have no value. */
    ObjectNode block(ConfigSection<?> section) {
        return root.path(section.key()) instanceof ObjectNode block
                ? block.deepCopy().removeNulls()
                : Json.object();
    }

    /** What is wrong with the section in this file. */
    Optional<String> problemIn(ConfigSection<?> section) {
        if (!root.hasNonNull(section.key())) {
            return Optional.ofNullable(problem);
        }
        try {
            RecordSchema.of(section.type()).read(root.path(section.key()));
            return Optional.empty();
        } catch (SchemaMismatch inner) {
            SchemaMismatch mismatch = inner.under(section.key());
            return Optional.of(describe(mismatch.path(), mismatch.toFailure()));
        } catch (Failure refusal) {
            return Optional.of(describe(List.of(section.key()), refusal));
        }
    }

    /** Misspelt top-level keys, which would otherwise do nothing in silence. */
    List<String> unknownKeys(Collection<String> known) {
        return root.propertyNames().stream()
                .filter(key -> !known.contains(key))
                .map(key -> at(List.of(key)) + Texts.quote(key) + " is not a known key and has no effect"
                        + Spelling.nearest(key, known)
                                .map(name -> "; the nearest is " + name)
                                .orElse(""))
                .toList();
    }

    private String describe(List<String> place, Failure failure) {
        return at(place) + failure.reason() + " (" + failure.nextStep() + ")";
    }

    private String at(List<String> place) {
        for (int depth = place.size(); depth > 0; depth--) {
            Integer line = lines.get(place.subList(0, depth));
            if (line != null) {
                return path + " line " + line + ": ";
            }
        }
        return path + ": ";
    }
}
