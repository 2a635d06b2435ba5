package dev.deskhand.agent.notification;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.text.Spelling;
import dev.deskhand.core.text.Texts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Layers of {@code notifications} blocks as one. A later layer replaces each key that it has; events, one by one. */
final class NotificationSettings {
    private static final List<String> KEYS = List.of(
            "enabled",
            "mainSessionOnly",
            "idleDelayMs",
            "questionToolNames",
            "channels",
            "events",
            "quietHours",
            "throttle");
    private static final List<String> EVENT_KEYS =
            List.of("enabled", "channels", "titleTemplate", "messageTemplate", "throttle", "quietHoursOverride");
    private static final List<String> LIMIT_KEYS = List.of("windowMs", "maxPerWindow");
    private static final long MAX_IDLE_MILLIS = Duration.ofDays(1).toMillis();

    /** An entry of {@code channels} that is switched on. */
    record Target(String kind, DocumentNode entry) {}

    /** All that decides about one event. */
    record Rule(
            boolean enabled,
            List<Target> targets,
            String title,
            String body,
            NotificationThrottle.Limit limit,
            QuietHours quietHours) {}

    final boolean enabled;
    final boolean mainSessionOnly;
    final Duration idleDelay;
    final List<String> questionTools;

    private final Map<String, DocumentNode> keys = new HashMap<>();
    private final Map<String, Rule> rules = new HashMap<>();
    private final Map<String, NotificationThrottle.Limit> limits = new HashMap<>();
    private final List<Target> allTargets = new ArrayList<>();
    private final DocumentNode nothing;
    private final Rule usual;

    /** There is at least one layer. The product's name opens the default titles. */
    NotificationSettings(
            List<DocumentNode> layers, String product, Environment environment, Consumer<DoctorFinding> report) {
        nothing = DocumentNode.missing(layers.getFirst().file());
        var events = new HashMap<String, DocumentNode>();
        for (DocumentNode layer : layers) {
            layer.expectKeys(KEYS, report);
            layer.entries().forEach((key, value) -> keys.compute(key, (_, old) -> value.absent() ? old : value));
            events.putAll(layer.at("events").entries(report));
        }
        enabled = at("enabled").flag(true, report);
        mainSessionOnly = at("mainSessionOnly").flag(true, report);
        idleDelay = Duration.ofMillis(Math.clamp(at("idleDelayMs").whole(1500, report), 0, MAX_IDLE_MILLIS));
        questionTools = at("questionToolNames").absent()
                ? List.of("question", "ask_user_question", "askuserquestion", "AskUserQuestion", "request_user_input")
                : at("questionToolNames").names(report).stream()
                        .flatMap(name -> name.text().stream())
                        .toList();
        DocumentNode throttle = at("throttle");
        throttle.expectKeys(List.of("windowMs", "maxPerWindow", "perEventType"), report);
        usual = new Rule(
                true,
                targets(at("channels"), report),
                product + " · {event_type}",
                "{session_title}",
                NotificationThrottle.Limit.DEFAULT.under(throttle, report),
                QuietHours.read(at("quietHours"), environment, report));
        throttle.at("perEventType").entries(report).forEach((event, limit) -> {
            checkName(event, limit, report);
            limit.expectKeys(LIMIT_KEYS, report);
            limits.put(event, usual.limit().under(limit, report));
        });
        events.forEach((event, block) -> rules.put(event, read(event, block, environment, report)));
    }

    Rule rule(String event) {
        Rule own = rules.get(event);
        return own != null
                ? own
                : new Rule(true, usual.targets(), title(event), usual.body(), limit(event), usual.quietHours());
    }

    /** The channels of every event. */
    List<Target> targets() {
        return List.copyOf(allTargets);
    }

    private DocumentNode at(String key) {
        return keys.getOrDefault(key, nothing);
    }

    private String title(String event) {
        return usual.title() + (event.equals(Notification.APPROVAL_PENDING) ? " {graph_id}/{node_id}" : "");
    }

    private NotificationThrottle.Limit limit(String event) {
        return limits.getOrDefault(event, usual.limit());
    }

    private Rule read(String event, DocumentNode block, Environment environment, Consumer<DoctorFinding> report) {
        checkName(event, block, report);
        boolean onlySwitch = block.json().isBoolean();
        if (!onlySwitch) {
            block.expectKeys(EVENT_KEYS, report);
        }
        block.at("throttle").expectKeys(LIMIT_KEYS, report);
        DocumentNode quiet = block.at("quietHoursOverride");
        return new Rule(
                (onlySwitch ? block : block.at("enabled")).flag(true, report),
                block.at("channels").items(report).isEmpty() ? usual.targets() : targets(block.at("channels"), report),
                block.at("titleTemplate").text(report).orElse(title(event)),
                block.at("messageTemplate").text(report).orElse(usual.body()),
                limit(event).under(block.at("throttle"), report),
                quiet.absent() ? usual.quietHours() : QuietHours.read(quiet, environment, report));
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
