package dev.deskhand.testkit;

import static dev.deskhand.testkit.TestWaits.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ProcessLiveness;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A scratch user whose commands may start the shared runtime. That outlives them, so closing this stops it. */
public final class SharedRuntimeUser implements AutoCloseable {
    private final ScratchUser scratch;
    private final Environment environment;

    public SharedRuntimeUser(ScratchUser scratch, Environment environment) {
        this.scratch = scratch;
        this.environment = environment;
    }

    /** Runs {@code deskhand} to its end. */
    public ScratchUser.Ran run(String... arguments) {
        return run(environment, arguments);
    }

    public ScratchUser.Ran run(Environment other, String... arguments) {
        return scratch.deskhand(other, arguments);
    }

    /** A client that runs {@code deskhand call} for each call. */
    public ToolClient calls(Environment other) {
        return (tool, arguments, _) -> CompletableFuture.completedFuture(ToolReply.ofRest(Json.parse(
                run(other, "call", tool, Json.write(arguments), "--json").output())));
    }

    /** Starts {@code deskhand mcp --shared} and greets it. */
    public McpProcess relay(String... flags) {
        return McpProcess.deskhand(
                scratch,
                environment,
                Stream.concat(Stream.of("--shared"), Stream.of(flags)).toArray(String[]::new));
    }

    public Path folder() {
        return new UserFolders(environment).run().resolve("runtime");
    }

    /** The process that is this user's runtime now. */
    public ProcessHandle runtime() {
        return ProcessHandle.of(Long.parseLong(status("Process +(\\d+)"))).orElseThrow();
    }

    public void killRuntime() {
        ProcessHandle runtime = runtime();
        runtime.destroyForcibly();
        patiently().until(() -> !ProcessLiveness.runs(runtime));
    }

    /** The body of one of the runtime's routes. */
    public String get(String path) {
        try {
            String token = Files.readString(new UserFolders(environment).run().resolve("token"))
                    .strip();
            try (InputStream body = URI.create(status("serving at (\\S+)") + path + "?token=" + token)
                    .toURL()
                    .openStream()) {
                return new String(body.readAllBytes(), UTF_8);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String status(String pattern) {
        Matcher found =
                Pattern.compile(pattern).matcher(run("serve", "--status").output());
        assertThat(found.find()).as("the runtime is running").isTrue();
        return found.group(1);
    }

    @Override
    public void close() {
        ScratchUser.Ran stopped = run("serve", "--stop");
        assertThat(stopped.code()).as(stopped.errors()).isZero();
    }
}
