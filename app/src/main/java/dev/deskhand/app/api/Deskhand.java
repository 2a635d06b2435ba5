package dev.deskhand.app.api;

import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.ToolFilter;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.tool.CallClient;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.core.toolbox.ToolConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The tools, running in this process as one caller. It is safe to use from many threads. Closing it ends its sessions
 * and the programs that it started. The user's configuration and gates apply, as they do to any host.
 *
 * {@snippet :
 * try (Deskhand deskhand = Deskhand.builder().sandboxOnly().open()) {
 *     Result shot = deskhand.call("computer_screenshot", Map.of());
 * }
 * }
 */
public final class Deskhand implements AutoCloseable {
    /** Chooses what a {@link Deskhand} works on. */
    public static final class Builder {
        private Path workspace = Path.of("");
        private Map<String, String> environment = System.getenv();
        private ToolFilter filter = ToolFilter.ALL;
        private @Nullable String role;
        private boolean sandboxOnly;

        private Builder() {}

        /**
         * Sets where relative paths, project configuration and output start.
         *
         * @param folder an existing folder; by default the current one
         * @return this builder
         */
        public Builder workspace(Path folder) {
            workspace = folder;
            return this;
        }

        /**
         * Sets the variables that name the real desktop and the user's folders.
         *
         * @param variables all of them; by default those of this process
         * @return this builder
         */
        public Builder environment(Map<String, String> variables) {
            environment = Map.copyOf(variables);
            return this;
        }

        /**
         * Limits the tools.
         *
         * @param list names and namespaces, such as {@code computer,batch} or {@code *,!lsp}
         * @return this builder
         */
        public Builder tools(String list) {
            filter = ToolFilter.parse(list);
            return this;
        }

        /**
         * Acts as a role: its tool policy holds, and its prompt follows the {@linkplain Deskhand#instructions
         * instructions}.
         *
         * @param id the id of a role or a child; one that does not load is refused every call
         * @return this builder
         */
        public Builder role(String id) {
            role = id;
            return this;
        }

        /**
         * Works on a private desktop, and refuses the real one.
         *
         * @return this builder
         */
        public Builder sandboxOnly() {
            sandboxOnly = true;
            return this;
        }

        /**
         * Makes the tools ready. No desktop or program starts until a call needs it.
         *
         * @return the tools, which must be closed
         * @throws IllegalArgumentException if the workspace is not a folder
         */
        public Deskhand open() {
            Path folder = workspace.toAbsolutePath().normalize();
            if (!Files.isDirectory(folder)) {
                throw new IllegalArgumentException("the workspace " + folder + " is not a folder");
            }
            return new Deskhand(Caller.of("java", folder, new Environment(environment))
                    .limitedTo(filter)
                    .actingAs(role)
                    .sandboxOnly(sandboxOnly));
        }
    }

    private final AssembledProduct product = new AssembledProduct();
    private final ToolConnection connection;
    private volatile boolean closed;

    private Deskhand(Caller caller) {
        connection = product.toolbox().connect(caller);
    }

    /**
     * Starts to describe a {@code Deskhand}.
     *
     * @return a builder for every tool, in this process's folder and environment
     */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Lists the tools that the gates and the filter leave.
     *
     * @return what a model needs to know of each
     */
    public List<ToolInfo> tools() {
        return connection.catalogue().tools().stream()
                .map(tool -> new ToolInfo(
                        tool.name(),
                        tool.description(),
                        Json.write(tool.schema().schema()),
                        tool.effect() == Tool.Effect.READS))
                .toList();
    }

    /**
     * Says how the tools work together.
     *
     * @return a few sentences for a model's system prompt
     */
    public String instructions() {
        return connection.catalogue().instructions();
    }

    /**
     * Calls a tool and waits for it. A failure is a result, not an exception: see {@link Result#ok()}.
     *
     * @param tool its name
     * @param arguments strings, numbers, booleans, lists and maps
     * @return its text, metadata and images
     */
    public Result call(String tool, Map<String, ?> arguments) {
        return submit(tool, arguments).join();
    }

    /**
     * Calls a tool with arguments as a model wrote them. Broken JSON gives a failed result.
     *
     * @param tool its name
     * @param json one JSON object
     * @return its text, metadata and images
     */
    public Result call(String tool, String json) {
        try {
            return start(tool, Json.arguments(json, "the argument text")).join();
        } catch (Failure unreadable) {
            return Result.of(unreadable);
        }
    }

    /**
     * Starts a call. Input reaches a desktop in the order in which it was submitted.
     *
     * @param tool its name
     * @param arguments strings, numbers, booleans, lists and maps
     * @return the result to come; cancelling it cancels the call
     */
    public CompletableFuture<Result> submit(String tool, Map<String, ?> arguments) {
        return start(tool, Json.tree(arguments));
    }

    /** Cancels the calls that are under way, and ends the sessions. Later calls throw {@link IllegalStateException}. */
    @Override
    public void close() {
        closed = true;
        product.close();
    }

    private CompletableFuture<Result> start(String tool, JsonNode arguments) {
        if (closed) {
            throw new IllegalStateException("this Deskhand is closed");
        }
        var cancellation = new Cancellation();
        // A copy, so that closing still waits for a cancelled call to let go of its keys.
        CompletableFuture<Result> result = connection
                .submit(tool, arguments, cancellation, CallClient.PLAIN)
                .copy();
        var _ = result.exceptionally(_ -> {
            cancellation.cancel();
            return null;
        });
        return result;
    }
}
