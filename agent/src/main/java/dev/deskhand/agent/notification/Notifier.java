package dev.deskhand.agent.notification;

import dev.deskhand.agent.role.Role;
import dev.deskhand.agent.role.RoleRegistry;
import dev.deskhand.agent.role.TrustRequest;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.ToolFilter;
import dev.deskhand.core.config.Config;
import dev.deskhand.core.document.WatchedFiles;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.time.Deadline;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Tells the user of events, as their settings say. No method waits for a channel. Making one reads nothing. */
public final class Notifier implements AutoCloseable {
    private record Session(Path workspace, String id) {}

    private final RoleRegistry roles;
    private final InstantSource clock;

    private final NotificationSender sender;
    private final LiveNotificationSettings settings;
    private final NotificationThrottle throttle = new NotificationThrottle();
    private final Map<Session, CompletableFuture<NotificationOutcome>> idling = new ConcurrentHashMap<>();

    public Notifier(RoleRegistry roles, ChildProcesses children) {
        this(roles, children, InstantSource.system());
    }

    Notifier(RoleRegistry roles, ChildProcesses children, InstantSource clock) {
        this.roles = roles;
        this.clock = clock;
        settings = new LiveNotificationSettings(roles);
        sender = new NotificationSender(children);
    }

    /** Adds kinds of channel. A built-in kind cannot be replaced. */
    public void addChannels(ChannelSource source) {
        sender.sources.add(source);
    }

    /**
     * Sends a notification. One for {@code idle} first waits out {@code idleDelayMs}, and is dropped if the session stirs
     * meanwhile. The future never fails, and may be ignored.
     */
    public CompletableFuture<NotificationOutcome> send(Caller caller, Notification notification) {
        if (notification.event().equals(Notification.IDLE)) {
            return sendOnceSettled(caller, notification);
        } else if (notification.event().equals(Notification.SESSION_DELETED)) {
            resumed(caller, notification.session());
        }
        return sendNow(caller, notification);
    }

    /** Says that the session is at work again, however briefly it was idle. */
    public void resumed(Caller caller, String session) {
        dropIdle(idling.remove(new Session(caller.workspace(), session)));
    }

    /** Sends {@code question} if the tool is one that asks the user. The notification's own event is not looked at. */
    public CompletableFuture<NotificationOutcome> beforeTool(
            Caller caller, Notification session, String tool, JsonNode arguments) {
        if (!settingsFor(caller, session).questionTools.contains(ToolFilter.canonical(tool))) {
            return withheld("the tool asks no question");
        }
        String question = arguments.at("/questions/0/question").stringValue("");
        return sendNow(caller, session.as(Notification.QUESTION).withDetail(question));
    }

    /** Sends a notification with no delay, whatever its event. */
    public CompletableFuture<NotificationOutcome> sendNow(Caller caller, Notification given) {
        Notification notification = given.role() == null ? given.by(caller.role()) : given;
        NotificationSettings chosen = settingsFor(caller, notification);
        NotificationSettings.Rule rule = chosen.rule(notification.event());
        Instant now = clock.instant();
        var key = List.of(caller.workspace(), notification.session(), notification.event());
        if (!chosen.enabled) {
            return withheld("notifications are switched off");
        } else if (!rule.enabled()) {
            return withheld("the event is switched off");
        } else if (notification.child() && chosen.mainSessionOnly) {
            return withheld("mainSessionOnly silences child sessions");
        } else if (rule.targets().isEmpty()) {
            return withheld("no channel is set up for the event");
        } else if (rule.quietHours().covers(now)) {
            return withheld("these are quiet hours");
        } else if (!throttle.admits(key, rule.limit(), now.toEpochMilli())) {
            return withheld("the throttle holds it back");
        }
        Optional<Role> role = Optional.ofNullable(notification.role()).flatMap(roles.of(caller)::find);
        return sender.deliver(
                NotificationRenderer.message(notification, role, rule, now), rule.targets(), caller, role);
    }

    /** What is set up, and what is wrong in it, for the workspace and each role. It sends nothing. */
    public List<DoctorFinding> diagnose(Caller caller) {
        return new NotificationDoctor(layers(caller), sender, roles.of(caller)).findings();
    }

    /** The project's file of settings, if a variable names one that needs trust. */
    public static Optional<TrustRequest> trustRequest(Caller caller) {
        return layers(caller).request();
    }

    private CompletableFuture<NotificationOutcome> sendOnceSettled(Caller caller, Notification notification) {
        NotificationSettings chosen = settingsFor(caller, notification);
        if (chosen.rule(notification.event()).targets().isEmpty() || !chosen.enabled) {
            return sendNow(caller, notification);
        }
        var key = new Session(caller.workspace(), notification.session());
        var waiting = new CompletableFuture<NotificationOutcome>();
        dropIdle(idling.put(key, waiting));
        Thread.startVirtualThread(() -> {
            if (!Deadline.after(chosen.idleDelay).completes(waiting) && idling.remove(key, waiting)) {
                var _ = sendNow(caller, notification).thenAccept(waiting::complete);
            }
        });
        return waiting;
    }

    private static void dropIdle(@Nullable CompletableFuture<NotificationOutcome> waiting) {
        if (waiting != null) {
            waiting.complete(new NotificationOutcome.Withheld("the session did not stay idle"));
        }
    }

    private NotificationSettings settingsFor(Caller caller, Notification notification) {
        return settings.of(
                caller, Optional.ofNullable(notification.role() != null ? notification.role() : caller.role()));
    }

    private static NotificationLayers layers(Caller caller) {
        return NotificationLayers.read(
                caller, new Config(caller.workspace(), caller.folders()), new WatchedFiles(), Optional.empty());
    }

    static CompletableFuture<NotificationOutcome> withheld(String why) {
        return CompletableFuture.completedFuture(new NotificationOutcome.Withheld(why));
    }

    @Override
    public void close() {
        idling.keySet().forEach(session -> dropIdle(idling.remove(session)));
        sender.close();
    }
}
