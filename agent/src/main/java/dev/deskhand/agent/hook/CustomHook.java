package dev.deskhand.agent.hook;

import dev.deskhand.agent.host.HostEvent;
import dev.deskhand.agent.policy.ToolKind;
import dev.deskhand.agent.script.UserModule;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.CamelCase;
import dev.deskhand.core.text.Digests;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One entry of {@code hooks.custom}. What its module throws is logged, and costs only this hook. One that was to see a
 * call first and gives no answer at all may have meant to deny it, so that call fails.
 */
public final class CustomHook {

    private static final int PATIENCE = 3;
    private static final Duration REST = Duration.ofMinutes(1);
    private static final Logger LOG = LoggerFactory.getLogger(CustomHook.class);

    /** When a hook runs, beside the built-in ones. */
    enum Phase {
        BEFORE,
        AFTER
    }

    /** An empty list lets all pass. */
    @CamelCase
    record Filter(
            @Arg(orElse = "[]") List<String> tools,
            @Arg(orElse = "[]") List<String> eventTypes) {
        boolean passes(HostEvent event) {
            return switch (event) {
                case HostEvent.BeforeTool call -> admits(call.tool());
                case HostEvent.AfterTool call -> admits(call.tool());
                case HostEvent.Other other -> eventTypes.isEmpty() || eventTypes.contains(other.type());
                default -> true;
            };
        }

        private boolean admits(String tool) {
            return tools.isEmpty() || tools.stream().anyMatch(name -> ToolKind.covers(name, tool));
        }
    }

    record Settings(
            @Arg String name,
            DocumentNode description,
            @Arg(min = 1) List<HookPoint> events,
            @Arg String module,
            DocumentNode config,
            @Arg(orElse = "{}") Filter filter,
            @Arg(orElse = "50") double priority,
            @Arg(orElse = "after") Phase phase,
            @Arg(orElse = "10000") long timeoutMs) {}

    final Settings settings;
    private final UserModule module;
    private final ObjectNode declared;
    private final AtomicInteger timeOuts = new AtomicInteger();
    private volatile Deadline resting = Deadline.after(Duration.ZERO);
    private volatile String lastComplaint = "";

    private CustomHook(Settings settings, Path file, UserModule module) {
        this.settings = settings;
        this.module = module;
        JsonNode config =
                settings.config().absent() ? Json.object() : settings.config().json();
        declared = Json.object()
                .put("key", Digests.fileName(file + "\n" + settings.name() + "\n" + config))
                .put("name", settings.name())
                .set("config", config);
    }

    /** The hook, unless the entry is unusable. The function gives a module, or throws a {@link Failure}. */
    public static Optional<CustomHook> read(
            DocumentNode entry, Function<String, UserModule> modules, Consumer<DoctorFinding> report) {
        try {
            return entry.bind(Settings.class, report)
                    .map(settings -> new CustomHook(settings, entry.file(), modules.apply(settings.module())));
        } catch (Failure wrong) {
            report.accept(entry.broken(entry.name() + " is skipped: " + wrong.reason(), wrong.nextStep()));
            return Optional.empty();
        }
    }

    /** Has {@code onLoad} run now, so that the first event waits for neither it nor Node. */
    void load(Caller caller) {
        var _ = Failure.tolerating(() -> call(caller, "load", Json.object(), new Cancellation()));
    }

    /** Has {@code onDispose} run, unless one of these takes this hook's place. A changed module sees to that itself. */
    void unloadUnlessIn(List<CustomHook> successors, Caller caller) {
        if (successors.stream()
                .noneMatch(next ->
                        next.declared.equals(declared) && next.module.file().equals(module.file()))) {
            var _ = Failure.tolerating(() -> call(caller, "unload", Json.object(), new Cancellation()));
        }
    }

    boolean runsAt(HookPoint point) {
        return settings.events().contains(point);
    }

    void run(HookInvocation invocation) {
        if (!runsAt(HookPoint.of(invocation.event)) || !settings.filter().passes(invocation.event)) {
            return;
        }
        boolean guards = invocation.event instanceof HostEvent.BeforeTool;
        if (!guards && !resting.expired()) {
            return;
        }
        JsonNode done;
        try {
            done = call(invocation.session.caller(), "hook", HookProtocol.call(invocation), invocation.cancellation);
        } catch (Failure failure) {
            if (guards && failure.code() != Code.CANCELLED && !UserModule.threw(failure)) {
                throw new Failure(
                        Code.POLICY_DENIED,
                        "the hook " + settings.name() + " gave no verdict on this call (" + failure.reason() + ")",
                        "try once more, then ask the user to check " + module.file());
            }
            return;
        }
        timeOuts.set(0);
        if (done.has("thrown")) {
            complain("it threw " + Texts.cut(Texts.oneLine(done.path("thrown").asString()), 500));
        }
        HookProtocol.apply(done, settings.name(), invocation);
    }

    /** A failure is logged, and thrown. */
    private JsonNode call(Caller caller, String operation, ObjectNode params, Cancellation cancellation) {
        try {
            var limit = Duration.ofMillis(Math.clamp(settings.timeoutMs(), 10, 300_000));
            return module.run(caller, operation, params.set("hook", declared), limit, cancellation);
        } catch (Failure failure) {
            if (failure.code() == Code.TIMEOUT && timeOuts.incrementAndGet() >= PATIENCE) {
                resting = Deadline.after(REST);
                complain(failure.reason() + " " + PATIENCE
                        + " times running, so for a minute it sees only calls about to run");
            } else if (failure.code() != Code.CANCELLED) {
                complain(failure.reason());
            }
            throw failure;
        }
    }

    private void complain(String complaint) {
        if (!complaint.equals(lastComplaint)) {
            lastComplaint = complaint;
            LOG.warn("The hook {} ({}) failed: {}", settings.name(), module.file(), complaint);
        }
    }
}
