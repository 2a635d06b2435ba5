package dev.deskhand.agent.channel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.time.Lazy;
import java.io.FileOutputStream;
import java.io.IOException;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** Appends each notification to a file as one line of JSON. */
record FileAppendChannel(@Arg String path) implements BuiltInChannel {

    @Override
    public Consumer<JsonNode> prepare(Caller caller, ChannelProgramRunner programs, Lazy<HttpClient> http) {
        Path file = file(path, caller);
        return message -> append(file, message);
    }

    private static void append(Path file, JsonNode message) {

        try {
            PrivateFiles.createIfAbsent(file);
            // One write in append mode, so that the lines of several processes do not mix.
            try (var out = new FileOutputStream(file.toFile(), true)) {
                out.write((Json.write(message) + "\n").getBytes(UTF_8));
            }
        } catch (IOException e) {
            throw PrivateFiles.unwritable(e, "make it writable");
        }
    }

    private static Path file(String written, Caller caller) {
        Path file = BuiltInChannel.path("path", written, caller).normalize();
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw BuiltInChannel.wrong("path", "is not a regular file", "name a file");
        } else if (file.startsWith(caller.workspace())
                && !Path.of(written).isAbsolute()
                && !written.startsWith("~/")
                && leaves(file, caller.workspace())) {
            throw BuiltInChannel.wrong("path", "leads through a link out of the workspace", "give the real path");
        }
        return file;
    }

    /** A cloned project could link the user's usual name to a shell's start-up file. */
    private static boolean leaves(Path file, Path workspace) {
        Path existing = file;
        while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        try {
            return !existing.toRealPath().startsWith(workspace.toRealPath());
        } catch (IOException _) {
            return true;
        }
    }
}
