package dev.deskhand.agent.channel;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.text.Texts;
import java.util.List;
import java.util.Locale;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import tools.jackson.databind.JsonNode;

/** Writes each notice to Deskhand's log, on one line. */
final class LogChannel implements BuiltInChannel {
    @Override
    public List<String> keys() {
        return List.of("level");
    }

    @Override
    public void check(JsonNode config, Caller caller) {
        var _ = level(config);
    }

    @Override
    public void send(JsonNode config, JsonNode message, Caller caller) {
        String line = "[" + message.path("eventType").asString() + "] "
                + message.path("title").asString() + ": " + message.path("body").asString();
        LoggerFactory.getLogger("notice").atLevel(level(config)).log("{}", Texts.oneLine(line));
    }

    private static Level level(JsonNode config) {
        return switch (config.path("level").asString("").toLowerCase(Locale.ROOT)) {
            case "debug" -> Level.DEBUG;
            case "info", "" -> Level.INFO;
            case "warn" -> Level.WARN;
            case "error" -> Level.ERROR;
            default -> throw BuiltInChannel.wrong("level", "is not known", "write debug, info, warn or error");
        };
    }
}
