package dev.deskhand.agent.notification;

import dev.deskhand.agent.notification.NotificationThrottle.Limit;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.CamelCase;
import dev.deskhand.core.text.Spelling;
import dev.deskhand.core.text.Texts;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Layers of {@code notifications} blocks as one. A later layer replaces each key that it has; events, one by one. */
final class NotificationSettings {
    private static final List<String> QUESTION_TOOLS =
            List.of("question", "ask_user_question", "askuserquestion", "AskUserQuestion", "request_user_input");
    private static final long MAX_IDLE_MILLIS = Duration.ofDays(1).toMillis();

    @CamelCase
    private record Layer(
            @Arg @Nullable Boolean enabled,
            @Arg @Nullable Boolean mainSessionOnly,
            @Arg @Nullable Long idleDelayMs,
            @Arg @Nullable List<String> questionToolNames,
            DocumentNode channels,
            DocumentNode events,
            DocumentNode quietHours,
            DocumentNode throttle) {}

    @CamelCase
    private record EventEntry(
            @Arg(orElse = "true") boolean enabled,
            DocumentNode channels,
            DocumentNode titleTemplate,
            DocumentNode messageTemplate,
            DocumentNode throttle,
            DocumentNode quietHoursOverride) {}

    /** An entry of {@code channels} that is switched on. */
    record Target(String kind, DocumentNode entry) {}

    /** All that decides about one event. */
    record Rule(boolean enabled, List<Target> targets, String title, String body, Limit limit, QuietHours quietHours) {}

    final boolean enabled;
    final boolean mainSessionOnly;
    final Duration idleDelay;
    final List<String> questionTools;

    /** The channels of every event. */
    final List<Target> allTargets = new ArrayList<>();

    private final Map<String, Rule> rules = new HashMap<>();
    private final Map<String, Limit> limits = new HashMap<>();

    private final Rule usual;

    /** The product's name opens the default titles. */
    NotificationSettings(
            List<DocumentNode> blocks, String product, Environment environment, Consumer<DoctorFinding> report) {
        List<Layer> layers = blocks.stream()
                .flatMap(block -> block.bind(Layer.class, report).stream())
                .toList();
        enabled = last(layers, Layer::enabled).orElse(true);
        mainSessionOnly = last(layers, Layer::mainSessionOnly).orElse(true);
        idleDelay =
                Duration.ofMillis(Math.clamp(last(layers, Layer::idleDelayMs).orElse(1500L), 0, MAX_IDLE_MILLIS));
        questionTools = last(layers, Layer::questionToolNames).orElse(QUESTION_TOOLS);
        DocumentNode throttle = lastGiven(layers, Layer::throttle);
        usual = new Rule(
                true,
                targets(lastGiven(layers, Layer::channels), report),
                product + " · {event_type}",
                "{session_title}",
                Limit.DEFAULT.overriddenBy(throttle, report, "perEventType"),
                QuietHours.read(lastGiven(layers, Layer::quietHours), environment, report));
        throttle.at("perEventType").entries(report).forEach((event, limit) -> {
            checkName(event, limit, report);
            limits.put(event, usual.limit().overriddenBy(limit, report));
        });
        var events = new HashMap<String, DocumentNode>();
        layers.forEach(layer -> events.putAll(layer.events().entries(report)));
        events.forEach((event, block) -> {
            checkName(event, block, report);
            (block.json().isBoolean() ? block.holding(Json.object().set("enabled", block.json())) : block)
                    .bind(EventEntry.class, report)
                    .ifPresent(entry -> rules.put(event, overridden(usualFor(event), entry, environment, report)));
        });
    }

    Rule rule(String event) {
        Rule own = rules.get(event);
        return own != null ? own : usualFor(event);
    }

    private static <T> Optional<T> last(List<Layer> layers, Function<Layer, @Nullable T> key) {
        return layers.reversed().stream()
                .flatMap(layer -> Stream.ofNullable(key.apply(layer)))
                .findFirst();
    }

    private static DocumentNode lastGiven(List<Layer> layers, Function<Layer, DocumentNode> key) {
        return last(layers, layer -> key.apply(layer).absent() ? null : key.apply(layer))
                .orElse(DocumentNode.missing(Path.of("")));
    }

    private Rule usualFor(String event) {
        String title = usual.title() + (event.equals(Notification.APPROVAL_PENDING) ? " {graph_id}/{node_id}" : "");
        Limit limit = limits.getOrDefault(event, usual.limit());
        return new Rule(true, usual.targets(), title, usual.body(), limit, usual.quietHours());
    }

    private Rule overridden(Rule base, EventEntry entry, Environment environment, Consumer<DoctorFinding> report) {
        DocumentNode quiet = entry.quietHoursOverride();
        return new Rule(
                entry.enabled(),
                entry.channels().items(report).isEmpty() ? base.targets() : targets(entry.channels(), report),
                entry.titleTemplate().text(report).orElse(base.title()),
                entry.messageTemplate().text(report).orElse(base.body()),
                base.limit().overriddenBy(entry.throttle(), report),
                quiet.absent() ? base.quietHours() : QuietHours.read(quiet, environment, report));
    }

    private List<Target> targets(DocumentNode list, Consumer<DoctorFinding> report) {
        var targets = new ArrayList<Target>();
        for (DocumentNode entry : list.items(report)) {
            Optional<String> kind = entry.at("kind").text();
            if (kind.isEmpty()) {
                report.accept(entry.broken("the channel has no kind", "write it as \"- kind: system_toast\""));
            } else if (entry.at("enabled").flag(true, report)) {
                targets.add(new Target(kind.get(), entry));
            }
        }
        allTargets.addAll(targets);
        return List.copyOf(targets);
    }

    /** Any name may be a custom event, so only one that is nearly a built-in one is remarked on. */
    private static void checkName(String event, DocumentNode where, Consumer<DoctorFinding> report) {
        Spelling.nearest(event, Notification.EVENTS)
                .filter(near -> Spelling.isSlip(event, near))
                .ifPresent(near -> report.accept(where.limited(
                        Texts.quote(event) + " counts as a custom event", "write " + near + " if you meant that")));
    }
}
