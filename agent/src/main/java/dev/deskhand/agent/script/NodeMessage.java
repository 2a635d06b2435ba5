package dev.deskhand.agent.script;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import java.util.Locale;
import org.slf4j.event.Level;
import tools.jackson.databind.JsonNode;

/** One line from {@code runner.js}. */
sealed interface NodeMessage {
    record Log(Level level, String file, String text) implements NodeMessage {}

    /** A module asks for something while the call {@code during} runs. */
    record Question(long number, long during, String file, UserModule.HostAction action) implements NodeMessage {}

    record Returned(long id, JsonNode value) implements NodeMessage {}

    record Failed(long id, Failure why) implements NodeMessage {}

    static NodeMessage decode(JsonNode line) {
        String file = line.path("file").asString("");
        long id = line.path("id").asLong(0);
        if (line.has("log")) {
            var level = Level.valueOf(line.path("log").asString().toUpperCase(Locale.ROOT));
            return new Log(level, file, line.path("text").asString());
        } else if (line.has("question")) {
            JsonNode params = line.path("params");
            UserModule.HostAction action = line.path("method").asString().equals("compact")
                    ? new UserModule.HostAction.Compact()
                    : new UserModule.HostAction.Prompt(
                            params.path("text").asString(""),
                            params.path("model").stringValue(null));
            return new Question(
                    line.path("question").asLong(), line.path("during").asLong(), file, action);
        } else if (line.path("timedOut").asBoolean(false)) {
            return new Failed(id, new Failure(Code.TIMEOUT, line.path("error").asString(), "correct the module"));
        }
        return line.has("error")
                ? new Failed(id, UserModule.failed(line.path("error").asString()))
                : new Returned(id, line.path("result"));
    }
}
