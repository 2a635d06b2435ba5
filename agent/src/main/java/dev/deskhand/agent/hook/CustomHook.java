package dev.deskhand.agent.hook;

import dev.deskhand.agent.script.UserModule;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Digests;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One entry of {@code hooks.custom}. Whatever its module does wrong is logged, and costs only this hook. */
public final class CustomHook {
    private static final List<String> KEYS =
            List.of("name", "description", "events", "module", "config", "filter", "priority", "phase", "timeout_ms");
    private static final int PATIENCE = 3;
    private static final Duration REST = Duration.ofMinutes(1);
    private static final Logger LOG = LoggerFactory.getLogger(CustomHook.class);

    private final String name;
    private final UserModule script;
    private final ObjectNode declared;
    private final Set<HookPoint> points = EnumSet.noneOf(HookPoint.class);
    private final Set<String> tools;
    private final Set<String> eventTypes;
    private final long priority;
    private final boolean early;
    private final Duration limit;
    private final AtomicInteger timeOuts = new AtomicInteger();
    private volatile Deadline resting = Deadline.after(Duration.ZERO);
    private volatile String lastComplaint = "";

    private CustomHook(DocumentNode entry, String name, UserModule script, Consumer<DoctorFinding> report) {
        this.name = name;
        this.script = script;
        JsonNode config =
                entry.at("config").absent() ? Json.object() : entry.at("config").json();
        declared = Json.object()
                .put("key", Digests.fileName(entry.file() + "\n" + name + "\n" + config))
                .put("name", name)
                .set("config", config);
        entry.at("events").names(report).forEach(event -> point(event, report).ifPresent(points::add));
        entry.at("filter").expectKeys(List.of("tools", "eventTypes"), report);
        tools = texts(entry.at("filter").at("tools"), report);
        eventTypes = texts(entry.at("filter").at("eventTypes"), report);
        priority = entry.at("priority").whole(50, report);
        String phase = entry.at("phase").text(report).orElse("after");
        early = phase.equals("before");
        if (!early && !phase.equals("after")) {
            report.accept(entry.at("phase").broken("the phase is unknown, so it stays after", "write before or after"));
        }
        limit = Duration.ofMillis(
                Math.clamp(entry.at("timeout_ms").whole(UserModule.USUAL_LIMIT.toMillis(), report), 10, 300_000));
    }

    /** The hook, unless the entry is unusable. The function gives a module, or throws a {@link Failure}. */
    public static Optional<CustomHook> read(
            DocumentNode entry, Function<String, UserModule> modules, Consumer<DoctorFinding> report) {
        entry.expectKeys(KEYS, report);
        try {
            for (String key : List.of("name", "events", "module")) {
                if (key.equals("events")
                        ? entry.at(key).names(_ -> {}).isEmpty()
                        : entry.at(key).text().isEmpty()) {
                    throw Failure.invalid("it has no " + key, "give it name, events and module");
                }
            }
            UserModule script = modules.apply(entry.at("module").text().orElseThrow());
            return Optional.of(new CustomHook(entry, entry.at("name").text().orElseThrow(), script, report));
        } catch (Failure wrong) {
            report.accept(entry.broken(entry.name() + " is skipped: " + wrong.reason(), wrong.nextStep()));
            return Optional.empty();
        }
    }

    /** Has {@code onLoad} run now, so that the first event waits for neither it nor Node. */
    public void load(Caller caller) {
        var _ = call(caller, "load", Json.object(), new Cancellation());
    }

    /** Has {@code onDispose} run, unless one of these takes this hook's place. A changed module sees to that itself. */
    public void unloadUnlessIn(List<CustomHook> successors, Caller caller) {
        if (successors.stream()
                .noneMatch(next ->
                        next.declared.equals(declared) && next.script.file().equals(script.file()))) {
            var _ = call(caller, "unload", Json.object(), new Cancellation());
        }
    }

    long priority() {
        return priority;
    }

    boolean early() {
        return early;
    }

    boolean runsAt(HookPoint point) {
        return points.contains(point);
    }

    void run(HookInvocation invocation) {
        boolean wanted = switch (invocation.point()) {
            case BEFORE_TOOL, AFTER_TOOL -> tools.isEmpty() || tools.contains(invocation.tool());
            case EVENT ->
                eventTypes.isEmpty()
                        || eventTypes.contains(invocation.input().path("type").asString());
            case MESSAGE, SYSTEM -> true;
        };
        if (wanted && resting.expired()) {
            call(invocation.session().caller(), "hook", invocation.describe(), invocation.cancellation())
                    .ifPresent(outcome -> invocation.take(name, outcome));
        }
    }

    private Optional<JsonNode> call(Caller caller, String operation, ObjectNode params, Cancellation cancellation) {
        try {
            JsonNode outcome = script.run(
                    caller, operation, params.set("hook", declared), limit, cancellation, UserModule.Requests.NONE);
            if (operation.equals("hook")) {
                timeOuts.set(0);
            }
            if (outcome.has("thrown")) {
                complain("it threw "
                        + Texts.cut(Texts.oneLine(outcome.path("thrown").asString()), 500));
            }
            return Optional.of(outcome);
        } catch (Failure failure) {
            if (failure.code() == Code.TIMEOUT && timeOuts.incrementAndGet() >= PATIENCE) {
                resting = Deadline.after(REST);
                complain(failure.reason() + " " + PATIENCE + " times running, so it rests for a minute");
            } else if (failure.code() != Code.CANCELLED) {
                complain(failure.reason());
            }
            return Optional.empty();
        }
    }

    private void complain(String complaint) {
        if (!complaint.equals(lastComplaint)) {
            lastComplaint = complaint;
            LOG.warn("The hook {} ({}) failed: {}", name, script.file(), complaint);
        }
    }

    private static Optional<HookPoint> point(DocumentNode event, Consumer<DoctorFinding> report) {
        String written = event.text().orElse("");
        Optional<HookPoint> point = Stream.of(HookPoint.values())
                .filter(one -> one.key().equals(written))
                .findFirst();
        if (point.isEmpty()) {
            report.accept(event.broken(
                    Texts.quote(written) + " is no hook event",
                    "write one of "
                            + Stream.of(HookPoint.values()).map(HookPoint::key).collect(Collectors.joining(", "))));
        }
        return point;
    }

    private static Set<String> texts(DocumentNode list, Consumer<DoctorFinding> report) {
        return list.names(report).stream().flatMap(item -> item.text().stream()).collect(Collectors.toSet());
    }
}
