package dev.deskhand.server.hosts;

import dev.deskhand.agent.dispatch.HostEventDispatcher;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.toolbox.Toolbox;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** What one relay of a host says, line by line. */
public interface HostConnection extends AutoCloseable {
    /** The hosts whose adapter keeps a relay running. The others start one for each event. */
    List<String> ADAPTED = List.of("opencode", "pi", "dsh");

    List<String> NATIVE = List.of("codex", "claude-code");

    /** Whether a command hook's input, which may be cut short, is about a call that waits for its answer. */
    static boolean asksForVerdict(String input) {
        return Pattern.compile("\"hook_event_name\"\\s*:\\s*\"PreToolUse\"")
                .matcher(input)
                .find();
    }

    static boolean knows(String host) {
        return ADAPTED.contains(host) || NATIVE.contains(host);
    }

    /**
     * @param caller the relay's own workspace, environment and limits
     * @param send carries a request of ours to the host
     */
    static HostConnection open(
            String host, Caller caller, Toolbox toolbox, HostEventDispatcher dispatcher, Consumer<byte[]> send) {
        if (ADAPTED.contains(host)) {
            return new AdapterConnection(new AdapterHost(host, send), caller, toolbox, dispatcher);
        } else if (NATIVE.contains(host)) {
            return new CommandHookConnection(host, caller, dispatcher);
        }
        throw Failure.invalid(Texts.quote(host) + " has no hooks", "name another host");
    }

    /** Completes with the reply, which is empty where none is due. Never blocks or throws. */
    CompletableFuture<byte[]> receive(String line);

    /** The relay has gone. */
    @Override
    void close();
}
