package dev.deskhand.testkit;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.process.ChildProcess;
import java.util.List;
import java.util.stream.Stream;

/** {@code deskhand executor}, started and listening. */
public record ExecutorProcess(ChildProcess child, String url) implements AutoCloseable {
    public static final String TOKEN = "a-token-for-the-tests";

    /** On a free port of loopback. */
    public static ExecutorProcess start(ScratchUser scratch, Environment environment) {
        return start(scratch, environment, List.of(), "--port", "0");
    }

    /** {@code wrapper} is a command, such as nsenter, that runs it. */
    public static ExecutorProcess start(
            ScratchUser scratch, Environment environment, List<String> wrapper, String... flags) {
        ChildProcess child = scratch.start(
                environment.with("DESKHAND_TOKEN", TOKEN),
                Stream.of(wrapper, List.of(SourceTree.launcher().toString(), "executor"), List.of(flags))
                        .flatMap(List::stream)
                        .toArray(String[]::new));
        String first = ScratchUser.firstLine(child);
        return new ExecutorProcess(child, first.substring(first.lastIndexOf(' ') + 1));
    }

    /** A user's configuration that holds its token. */
    public String configuration() {
        return "computer:\n  endpoint_tokens:\n    \"" + url + "\": " + TOKEN + "\n";
    }

    @Override
    public void close() {
        child.close();
    }
}
