package dev.deskhand.server.callers;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.collection.SharedPool;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.server.http.RouteExchange;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Tells who sent an HTTP request. All such callers have the runtime's workspace, environment and limits.
 *
 * @param plain the caller that a request is when it brings only the token
 */
public record HttpCallers(DetachedCallers callers, Caller plain) {
    /** Makes a request a separate caller's. */
    public static final String HEADER = "Deskhand-Caller";

    public static final String NAME_PATTERN = "[A-Za-z0-9._-]{1,64}";
    private static final Pattern NAME = Pattern.compile(NAME_PATTERN);

    public SharedPool.Lease<ToolConnection> lease(RouteExchange exchange) {
        Optional<String> name = exchange.header(HEADER);
        if (name.isPresent() && !NAME.matcher(name.get()).matches()) {
            throw Failure.invalid(
                    "the " + HEADER + " header is not a name",
                    "use 1 to 64 letters, digits, dots, dashes or underscores");
        }
        return lease(plain.id() + name.map(chosen -> ":" + chosen).orElse(""));
    }

    public SharedPool.Lease<ToolConnection> lease(String id) {
        return callers.lease(plain.named(id).over(Caller.Attachment.DETACHED));
    }
}
