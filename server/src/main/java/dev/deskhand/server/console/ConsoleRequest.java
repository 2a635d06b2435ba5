package dev.deskhand.server.console;

import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.RecordSchema;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One message from the page.
 *
 * @param id comes back in the reply
 * @param session a card's key
 * @param age how many milliseconds ago the click or key that caused this happened, by the browser's account
 */
record ConsoleRequest(
        @Arg long id,
        @Arg Op op,
        @Arg(max = 1000) @Nullable String session,
        @Arg(min = 0, orElse = "0") long age,
        @Arg(orElse = "{}") ObjectNode with) {

    /** What the page can ask for. */
    enum Op {
        PING,
        WATCH,
        IMAGE,
        SETTINGS,
        PAUSE,
        CONFIRM,
        CANCEL,
        VERIFY,
        RESUME,
        TAKE_OVER,
        HAND_BACK,
        START,
        STOP,
        SAVE,
        DECIDE,
        INPUT
    }

    static ConsoleRequest read(JsonNode message) {
        return RecordSchema.of(ConsoleRequest.class).bind(message);
    }

    /** The operation's own arguments. */
    <R extends Record> R with(Class<R> type) {
        return RecordSchema.of(type).bind(with);
    }
}
