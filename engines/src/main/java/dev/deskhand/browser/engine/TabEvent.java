package dev.deskhand.browser.engine;

import dev.deskhand.core.time.Deadline;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Something that a tab did of its own accord. */
public sealed interface TabEvent {
    record Logged(String level, String text, String url) implements TabEvent {}

    /** A console message that shows only the surface of its objects, until the page has described them. */
    record LoggedInPart(Logged logged, CompletableFuture<String> wholeText) implements TabEvent {}

    record Requested(NetworkExchange exchange) implements TabEvent {}

    /** More is known of a request. */
    record RequestProgressed(NetworkExchange exchange) implements TabEvent {}

    /** A request whose answer may change the page began or ended. */
    record Fetching(Object id, boolean underWay) implements TabEvent {}

    /** The policy stopped a document from loading. */
    record Blocked(String why) implements TabEvent {}

    record DialogOpened(String type, String message, String defaultValue) implements TabEvent {}

    record DialogClosed() implements TabEvent {}

    record PopupComing(boolean blank) implements TabEvent {}

    record ChooserOpened(boolean multiple, BiConsumer<List<Path>, Deadline> choose) implements TabEvent {}

    record DownloadBegan(String id, String url, String name) implements TabEvent {}

    /** With no error and no file, the browser has put it somewhere of its own. */
    record DownloadEnded(
            String id, @Nullable Path file, @Nullable String error) implements TabEvent {}

    record Closed(String why) implements TabEvent {
        /** The cause when nothing went wrong. */
        public static final String IN_ORDER = "the page was closed";
    }
}
