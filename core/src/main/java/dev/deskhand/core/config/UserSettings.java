package dev.deskhand.core.config;

import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.document.DocumentException;
import dev.deskhand.core.document.YamlEditor;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.RecordSchema;
import dev.deskhand.core.schema.SchemaMismatch;
import dev.deskhand.core.storage.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import tools.jackson.databind.node.ObjectNode;

/** Reads and changes the user's own {@code config.yaml}, leaving all else in it as the user wrote it. */
public record UserSettings(Path file) {
    public UserSettings(UserFolders homes) {
        this(homes.config().resolve("config.yaml"));
    }

    /** The keys of a section that the file gives a value. */
    public ObjectNode written(ConfigSection<?> section) {
        return read().block(section);
    }

    /** Sets plain values, where null restores the default. Nothing is written unless the whole section is then valid. */
    public synchronized void change(ConfigSection<?> section, ObjectNode changes) {
        ConfigFile before = read();
        ObjectNode wanted = before.block(section).setAll(changes);
        try {
            RecordSchema.of(section.type()).read(wanted);
        } catch (SchemaMismatch mismatch) {
            throw mismatch.toFailure().with("setting", String.join(".", mismatch.path()));
        }
        try {
            byte[] bytes = Files.exists(file) ? Files.readAllBytes(file) : new byte[0];
            for (var change : changes.properties()) {
                bytes = YamlEditor.set(file, bytes, section.key(), change.getKey(), change.getValue());
            }
            ConfigFile after = ConfigFile.parse(file, bytes);
            ObjectNode expected = before.root().copyOfMap().set(section.key(), wanted.removeNulls());
            ObjectNode actual = after.root().copyOfMap().set(section.key(), after.block(section));
            // Through text, so that a number compares by its value and not by its Java type.
            if (after.problem() != null || !Json.parse(Json.write(expected)).equals(Json.parse(Json.write(actual)))) {
                throw tooIntricate();
            }
            PrivateFiles.rewrite(file, bytes);
        } catch (DocumentException _) {
            throw tooIntricate();
        } catch (IOException e) {
            throw new Failure(
                    Code.STORAGE_ERROR,
                    "cannot write " + file + " (" + PrivateFiles.explain(e) + ")",
                    "make it writable, or edit it yourself",
                    e);
        }
    }

    private Failure tooIntricate() {
        return new Failure(
                Code.NOT_SUPPORTED, file + " is written in a way that cannot be changed safely", "edit it yourself");
    }

    private ConfigFile read() {
        ConfigFile read = ConfigFile.read(file);
        if (read.problem() != null) {
            throw Failure.invalid(read.problem(), "correct the file first");
        }
        return read;
    }
}
