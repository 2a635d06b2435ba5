package dev.deskhand.agent.channel;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.text.Texts;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import tools.jackson.databind.JsonNode;

/** Writes each notification to Deskhand's log, on one line. */
final class LogChannel implements BuiltInChannel<LogChannel.Settings> {

    record Settings(@Arg(orElse = "info") Level level) {}

    @Override
    public Consumer<JsonNode> prepare(Settings settings, Caller caller) {

        return message -> {
            String line = "[" + message.path("eventType").asString() + "] "
                    + message.path("title").asString() + ": "
                    + message.path("body").asString();
            LoggerFactory.getLogger("notice").atLevel(settings.level()).log("{}", Texts.oneLine(line));
        };
    }
}
