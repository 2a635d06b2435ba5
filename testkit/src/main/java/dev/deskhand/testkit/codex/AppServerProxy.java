package dev.deskhand.testkit.codex;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.ClassResources;
import dev.deskhand.testkit.ScratchUser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Stands in front of real Codex: it records what is sent to an app-server, and can hold one kind of request back. */
public final class AppServerProxy {
    private final Path folder;

    public AppServerProxy(ScratchUser scratch, CodexUser user) {
        folder = scratch.root().resolve("tap");
        ScratchUser.write(folder.resolve("tap.mjs"), ClassResources.text(AppServerProxy.class, "tap.js"));
        ScratchUser.write(folder.resolve("sent"), "");
        String launcher = """
                #!/bin/sh
                [ "$1" = app-server ] && exec node '%1$s/tap.mjs' '%2$s' "$@"
                exec '%2$s' "$@"
                """.formatted(folder, user.executable());
        assertThat(ScratchUser.write(executable(), launcher).toFile().setExecutable(true))
                .isTrue();
    }

    /** To be named in place of Codex. */
    public Path executable() {
        return folder.resolve("codex");
    }

    /** Every message so far, held ones included. */
    public List<JsonNode> sent() {
        try {
            String all = Files.readString(folder.resolve("sent"));
            return all.substring(0, all.lastIndexOf('\n') + 1)
                    .lines()
                    .map(Json::parse)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public long count(String method) {
        return sent().stream()
                .filter(message -> message.path("method").asString("").equals(method))
                .count();
    }

    /** Holds requests of that method until another is named. */
    public void hold(String method) {
        ScratchUser.write(folder.resolve("hold"), method);
    }

    public void release() {
        hold("none");
    }
}
