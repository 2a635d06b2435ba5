package dev.deskhand.agent.channel;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import java.nio.file.Path;
import tools.jackson.databind.JsonNode;

/** Sends one message, whose text would do something if it were ever parsed. */
record TestNotificationSender(ScratchUser scratch, ChannelPlatform platform, Environment environment) {
    static final String TITLE = "-t \"it's\" $(touch made) `touch made` \\n";
    static final String BODY = "[<b>a</b> & b]; touch made %PATH% C:\\temp\\101\n\" & (do shell script \"touch made\")";
    static final JsonNode MESSAGE = Json.object()
            .put("title", TITLE)
            .put("body", BODY)
            .put("sessionId", "s1")
            .put("eventType", "idle")
            .put("timestamp", "2026-05-04T15:00:00.000Z")
            .put("lastUserMessage", "private é😀");

    void to(String kind, String config, Object... values) {
        try (var channels = new BuiltInChannels(scratch.children(), platform)) {
            channels.send(
                    kind,
                    DocumentNode.missing(Path.of("n.yaml")).holding(TestArguments.of(config, values)),
                    MESSAGE,
                    Caller.of("c", scratch.workspace(), environment));
        }
    }
}
