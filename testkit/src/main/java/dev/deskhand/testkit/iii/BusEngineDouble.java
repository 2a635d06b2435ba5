package dev.deskhand.testkit.iii;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SourceTree;
import java.time.Duration;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;

/** The double of the iii engine, on a loopback port of its own. */
public final class BusEngineDouble {
    private final ScratchUser scratch;
    private final String url;

    public BusEngineDouble(ScratchUser scratch) {
        this.scratch = scratch;
        url = "ws://127.0.0.1:"
                + ScratchUser.firstLine(
                        scratch.start(scratch.environment(), "node", JsonLinesChild.script("engine.js")));
    }

    public static ConditionFactory patiently() {
        return await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(25))
                .atMost(Duration.ofSeconds(60));
    }

    public String url() {
        return url;
    }

    public IiiSdkClient client(String name) {
        return new IiiSdkClient(scratch.start(
                scratch.environment().with("III_DISABLE_TRACE_PAYLOADS", "1"),
                "node",
                JsonLinesChild.script("client.js"),
                url,
                name));
    }

    /** Starts {@code ./deskhand iii}, and returns once it says that it serves. */
    public ChildProcess worker(Environment environment, String... flags) {
        ChildProcess worker = scratch.start(
                environment,
                Stream.concat(Stream.of(SourceTree.launcher().toString(), "iii", "--url", url), Stream.of(flags))
                        .toArray(String[]::new));
        assertThat(ScratchUser.firstLine(worker)).contains("computer worker");
        return worker;
    }
}
