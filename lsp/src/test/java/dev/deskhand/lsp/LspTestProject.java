package dev.deskhand.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.core.toolbox.Toolbox;
import dev.deskhand.lsp.catalogue.LspTimeouts;
import dev.deskhand.lsp.source.FileUri;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.testkit.ToolReply;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/** A scratch user's workspace with the language tools on it. */
final class LspTestProject implements ToolClient, AutoCloseable {
    /** Real servers on a loaded machine get longer than users give them. */
    static final LspTimeouts GENEROUS =
            new LspTimeouts(Duration.ofMinutes(2), Duration.ofMinutes(2), Duration.ofMinutes(1));

    final ScratchUser scratch = new ScratchUser();
    final Toolbox toolbox;
    private final Lazy<ToolConnection> connection = new Lazy<>(() -> connect("first", scratch.workspace()));

    LspTestProject() {
        this(GENEROUS);
    }

    LspTestProject(LspTimeouts timeouts) {
        toolbox = new Toolbox(List.of(new LspFamily(scratch.children(), timeouts)), List.of());
    }

    ToolConnection connect(String id, Path workspace) {
        return toolbox.connect(Caller.of(id, workspace, environment()));
    }

    /** Debian's programs come before the user's, among which rustup keeps a stub named rust-analyzer. */
    Environment environment() {
        Map<String, String> real = System.getenv();
        Path conda = Path.of(real.getOrDefault("XDG_CACHE_HOME", real.get("HOME") + "/.cache"))
                .resolve("deskhand/language-servers");
        String node =
                scratch.environment().program("node").orElseThrow().getParent().toString();
        return scratch.environment()
                .with(
                        "PATH",
                        String.join(
                                ":", SourceTree.nodePrograms().toString(), conda + "/bin", node, "/usr/bin", "/bin"))
                .with("CONDA_PREFIX", conda.toString())
                .with("CGO_ENABLED", "0")
                .with("GOPROXY", "off")
                .with("CARGO_NET_OFFLINE", "true");
    }

    Path path(String name) {
        return scratch.workspace().resolve(name);
    }

    String uri(String name) {
        return FileUri.of(path(name));
    }

    LspTestProject write(String name, String text) {
        ScratchUser.write(path(name), text);
        return this;
    }

    String read(String name) {
        try {
            return Files.readString(path(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The text of a call that must succeed and be whole, with the workspace's URI taken out. */
    String ask(String tool, String arguments, Object... values) {
        String text = ok("lsp_" + tool, arguments, values).text();
        assertThat(text).doesNotStartWith("Incomplete");
        return text.replace(FileUri.of(scratch.workspace()) + "/", "");
    }

    @Override
    public CompletableFuture<ToolReply> submit(String tool, JsonNode arguments, Cancellation cancellation) {
        return ToolClient.of(connection.get()).submit(tool, arguments, cancellation);
    }

    @Override
    public void close() {
        toolbox.close();
        scratch.close();
    }
}
