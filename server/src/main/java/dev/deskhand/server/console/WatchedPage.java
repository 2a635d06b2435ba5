package dev.deskhand.server.console;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.ui.imaging.EncodedPicture;
import java.util.function.Function;

/**
 * A page of an agent's browser, which the console shows but does not work.
 *
 * @param frame takes a picture of its viewport, or throws a failure
 */
public record WatchedPage(Caller caller, String name, String title, Function<Deadline, EncodedPicture> frame) {
    String key() {
        return ConsoleStatePublisher.keyOf(caller.id(), "page:" + name);
    }
}
