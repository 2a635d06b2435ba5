package dev.deskhand.agent.channel;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Lazy;
import java.net.http.HttpClient;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import tools.jackson.databind.JsonNode;

/** Writes each notification to Deskhand's log, on one line. */
record LogChannel(@Arg(orElse = "info") Level level) implements BuiltInChannel {

    @Override
    public Consumer<JsonNode> prepare(Caller caller, ChannelProgramRunner programs, Lazy<HttpClient> http) {

        return message -> {
            String line = "[" + message.path("eventType").asString() + "] "
                    + message.path("title").asString() + ": "
                    + message.path("body").asString();
            LoggerFactory.getLogger("notice").atLevel(level).log("{}", Texts.oneLine(line));
        };
    }
}
