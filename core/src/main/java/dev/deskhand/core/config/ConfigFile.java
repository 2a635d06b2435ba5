package dev.deskhand.core.config;

import dev.deskhand.core.collection.BoundedMap;
import dev.deskhand.core.document.DocumentException;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.document.Documents;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.RecordSchema;
import dev.deskhand.core.schema.SchemaMismatch;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * One configuration file as it was read. The root of an absent or broken file is an empty map.
 *
 * @param problem why the file cannot be used, with its name, its line and the cure
 */
record ConfigFile(DocumentNode root, @Nullable String problem) {
    static final int MAX_MIB = 1;

    private record Parsed(ByteBuffer content, ConfigFile file) {}

    /** Each connection, and the hooks and notifications of each, ask for the same few files. */
    private static final BoundedMap<Path, Parsed> PARSED = BoundedMap.lastUsed(32);

    /** Whatever is wrong with the file becomes its problem, never an exception. */
    static ConfigFile read(Path path) {
        if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS) && !isHidden(path)) {
            return new ConfigFile(empty(path), null);
        }
        try {
            byte[] bytes = Documents.bytes(path, MAX_MIB);
            synchronized (PARSED) {
                Parsed known = PARSED.get(path);
                if (known == null || !known.content().equals(ByteBuffer.wrap(bytes))) {
                    known = new Parsed(ByteBuffer.wrap(bytes), parse(path, bytes));
                    PARSED.put(path, known);
                }
                return known.file();
            }
        } catch (DocumentException e) {
            return broken(path, e);
        }
    }

    static ConfigFile parse(Path path, byte[] bytes) {
        try {
            boolean yaml = path.toString().endsWith(".yaml");
            DocumentNode root = yaml ? Documents.yaml(path, bytes) : Documents.json(path, bytes);
            return new ConfigFile(root.requireMap(), null);
        } catch (DocumentException e) {
            return broken(path, e);
        }
    }

    Optional<DocumentNode> readable() {
        return problem == null ? Optional.of(root) : Optional.empty();
    }

    /** This file's vote on a gate such as {@code computerUse}. Only a real boolean {@code true} is not a veto. */
    FamilyGate vote(String key) {
        if (problem != null) {
            return new FamilyGate(List.of(problem), false);
        }
        JsonNode value = root.json().path(key);
        if (value.isMissingNode()) {
            return FamilyGate.UNDECIDED;
        } else if (value.booleanValue(false)) {
            return new FamilyGate(List.of(), true);
        }
        String why = key + (value.isBoolean() ? " is false" : " is not a bare true or false");
        return new FamilyGate(List.of(root.at(key).place() + ": " + why), false);
    }

    /** The section as written, without the keys that have no value. */
    ObjectNode block(ConfigSection<?> section) {
        return written(section) instanceof ObjectNode block ? block.removeNulls() : Json.object();
    }

    /** What is wrong with the section in this file. */
    Optional<String> problemIn(ConfigSection<?> section) {
        DocumentNode block = root.at(section.key());
        if (block.absent()) {
            return Optional.ofNullable(problem);
        }
        try {
            if (!block.json().isObject()) {
                throw new DocumentException(block.notAMap());
            }
            block.requireStraightQuotes();
            RecordSchema.of(section.type()).read(written(section));
            return Optional.empty();
        } catch (DocumentException e) {
            return Optional.of(describe(e));
        } catch (SchemaMismatch mismatch) {
            return Optional.of(describe(
                    block.at(mismatch.path()), mismatch.under(section.key()).toFailure()));
        } catch (Failure refusal) {
            return Optional.of(describe(block, refusal));
        }
    }

    /** Only what JSON too would call a number is one here, or the token {@code 0123} would become 123. */
    private JsonNode written(ConfigSection<?> section) {
        return root.at(section.key())
                .mapScalars(value -> value.spelling()
                        .filter(text -> value.json().isNumber() && !text.matches("-?(0|[1-9]\\d*)([.eE].+)?"))
                        .<JsonNode>map(JsonNodeFactory.instance::stringNode)
                        .orElse(value.json()));
    }

    /** Whether a folder that we may not enter keeps us from knowing that the file is absent. */
    private static boolean isHidden(Path path) {
        Path folder = path.getParent();
        return folder != null && Files.isDirectory(folder) && !Files.isExecutable(folder);
    }

    private static DocumentNode empty(Path path) {
        return DocumentNode.missing(path).holding(Json.object());
    }

    private static ConfigFile broken(Path path, DocumentException why) {
        return new ConfigFile(empty(path), describe(why));
    }

    private static String describe(DocumentException why) {
        return why.getMessage() + " (" + why.finding().cure() + ")";
    }

    private static String describe(DocumentNode where, Failure failure) {
        return where.place() + ": " + failure.reason() + " (" + failure.nextStep() + ")";
    }
}
