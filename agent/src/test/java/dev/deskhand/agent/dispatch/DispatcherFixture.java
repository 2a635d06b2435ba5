package dev.deskhand.agent.dispatch;

import static java.util.Objects.requireNonNullElse;

import dev.deskhand.agent.host.Host;
import dev.deskhand.agent.host.HostEvent;
import dev.deskhand.agent.host.HostPayload;
import dev.deskhand.agent.host.HostReply;
import dev.deskhand.agent.host.HostSession;
import dev.deskhand.agent.host.Judge;
import dev.deskhand.agent.notification.Notifier;
import dev.deskhand.agent.role.RoleRegistry;
import dev.deskhand.agent.script.NodeProcessPool;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.event.EventPublisher;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/** A dispatcher with real roles, Node, store and notifier, and a host that writes down what it is asked to do. */
final class DispatcherFixture implements AutoCloseable, Host {
    final ScratchUser scratch = new ScratchUser();
    final EventPublisher events = new EventPublisher();
    final RoleRegistry roles = new RoleRegistry();
    final NodeProcessPool node = new NodeProcessPool(scratch.children(), _ -> Optional.empty());
    final HookProfileCache profiles = new HookProfileCache(roles, node);
    final Notifier notifier = new Notifier(roles, scratch.children());
    final List<String> done = new CopyOnWriteArrayList<>();
    final Set<String> unable = new HashSet<>();
    final Caller caller = scratch.caller("test:s1").actingAs("crew");
    final HostSession session = new HostSession(this, "s1", null, null, caller);
    HostEventDispatcher dispatcher = new HostEventDispatcher(profiles, events, notifier, Map.of());
    Judge judge = (_, _) -> "";

    /** Writes the role {@code crew} with these further keys. */
    DispatcherFixture role(String yaml) {
        file("role.yaml", "name: Crew\nprompt: You are the crew.\n" + yaml);
        roles.fresh(caller.workspace(), caller.environment());
        return this;
    }

    /** Writes a file in the role's folder. */
    Path file(String name, String text) {
        return ScratchUser.write(caller.folders().config().resolve("roles/crew").resolve(name), text);
    }

    HostReply tell(HostEvent event) {
        return dispatcher.handle(session, event);
    }

    HostReply user(String text) {
        return tell(new HostEvent.UserMessage(text));
    }

    HostReply before(String tool, String arguments) {
        return tell(new HostEvent.BeforeTool(tool, TestArguments.of(arguments)));
    }

    /** Reports a tool's output, and returns what the next model request has injected. */
    String after(String tool, String output, boolean failed) {
        tell(new HostEvent.AfterTool(tool, Json.object(), HostPayload.of(output), failed));
        return injected();
    }

    List<String> system(String... parts) {
        return requireNonNullElse(
                tell(new HostEvent.SystemPrompt(List.of(parts))).system(), List.of(parts));
    }

    String injected() {
        return system().stream()
                .filter(part -> !part.matches("(?s)<(role|function).*"))
                .collect(Collectors.joining());
    }

    /** Reports the event, and returns what the host was asked to do about it. */
    List<String> actions(HostEvent event) {
        done.clear();
        tell(event);
        return List.copyOf(done);
    }

    List<String> idle(String lastText) {
        return actions(new HostEvent.Idle(lastText));
    }

    List<String> fail(String message, String... tried) {
        return actions(new HostEvent.Failed(new HostPayload(Json.object().put("message", message)), Set.of(tried)));
    }

    String read(String name) {
        try {
            Path file = scratch.workspace().resolve(name);
            return Files.exists(file) ? Files.readString(file) : "";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String name() {
        return "test";
    }

    @Override
    public boolean offersSystemPrompt() {
        return true;
    }

    @Override
    public boolean retries() {
        return true;
    }

    @Override
    public void prompt(String id, String text, Deadline deadline) {
        act("prompt", text);
    }

    @Override
    public void retry(String id, String note, String model, Deadline deadline) {
        act("retry", model);
    }

    @Override
    public void compact(String id, String model, Deadline deadline) {
        act("compact", model);
    }

    @Override
    public long truncate(String id, double ratio, int minChars, Deadline deadline) {
        act("truncate", ratio + " " + minChars);
        return 1;
    }

    @Override
    public Judge judge() {
        return judge;
    }

    @Override
    public void close() {
        notifier.close();
        node.close();
        scratch.close();
    }

    private void act(String action, String detail) {
        if (unable.contains(action)) {
            throw new Failure(Code.NOT_SUPPORTED, "it cannot " + action, "do without");
        }
        done.add(detail == null ? action : action + " " + detail);
    }
}
