package dev.deskhand.agent.notice;

import dev.deskhand.agent.channel.Channels;
import dev.deskhand.agent.channel.Platform;
import dev.deskhand.agent.role.Role;
import dev.deskhand.agent.role.RoleSet;
import dev.deskhand.agent.role.Roles;
import dev.deskhand.agent.role.ToolPolicy;
import dev.deskhand.agent.role.TrustRequest;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.Config;
import dev.deskhand.core.process.Children;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.core.tool.Finding;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Tells the user of events, as their settings say. No method waits for a channel. Making one reads nothing. */
public final class Notifier implements AutoCloseable {
    private record Session(Path workspace, String id) {}

    private final Roles roles;
    private final InstantSource clock;
    private final Lazy<Channels> channels;
    private final List<ChannelSource> sources = new CopyOnWriteArrayList<>();
    private final Courier courier;
    private final LiveSettings settings = new LiveSettings();
    private final Throttle throttle = new Throttle();
    private final Map<Session, CompletableFuture<Outcome>> idling = new ConcurrentHashMap<>();

    public Notifier(Roles roles, Children children) {
        this(roles, children, InstantSource.system());
    }

    Notifier(Roles roles, Children children, InstantSource clock) {
        this.roles = roles;
        this.clock = clock;
        channels = new Lazy<>(() -> new Channels(children, Platform.current()));
        courier = new Courier(channels, sources);
    }

    /** Adds kinds of channel. A built-in kind cannot be replaced. */
    public void addChannels(ChannelSource source) {
        sources.add(source);
    }

    /**
     * Sends a notice. One for {@code idle} first waits out {@code idleDelayMs}, and is dropped if the session stirs
     * meanwhile. The future never fails, and may be ignored.
     */
    public CompletableFuture<Outcome> send(Caller caller, Notice notice) {
        if (notice.event().equals(Notice.IDLE)) {
            return sendOnceSettled(caller, notice);
        } else if (notice.event().equals(Notice.SESSION_DELETED)) {
            dropIdle(idling.remove(new Session(caller.workspace(), notice.session())));
        }
        return sendNow(caller, notice);
    }

    /** Says that the session is at work again, however briefly it was idle. */
    public void resumed(Caller caller, String session) {
        dropIdle(idling.remove(new Session(caller.workspace(), session)));
    }

    /** Sends {@code question} if the tool is one that asks the user. The notice's own event is not looked at. */
    public CompletableFuture<Outcome> beforeTool(Caller caller, Notice session, String tool, JsonNode arguments) {
        if (!settingsFor(caller, session).questionTools.contains(ToolPolicy.canonical(tool))) {
            return withheld("the tool asks no question");
        }
        String question = arguments.at("/questions/0/question").stringValue("");
        return sendNow(caller, session.as(Notice.QUESTION).withDetail(question));
    }

    /** Sends a notice with no delay, whatever its event. */
    public CompletableFuture<Outcome> sendNow(Caller caller, Notice given) {
        Notice notice = given.role() == null ? given.by(caller.role()) : given;
        Settings chosen = settingsFor(caller, notice);
        Settings.Rule rule = chosen.rule(notice.event());
        Instant now = clock.instant();
        if (!chosen.enabled) {
            return withheld("notifications are switched off");
        } else if (!rule.enabled()) {
            return withheld("the event is switched off");
        } else if (notice.child() && chosen.mainSessionOnly) {
            return withheld("mainSessionOnly silences child sessions");
        } else if (rule.targets().isEmpty()) {
            return withheld("no channel is set up for the event");
        } else if (rule.quietHours().covers(now)) {
            return withheld("these are quiet hours");
        } else if (!throttle.admits(
                List.of(caller.workspace(), notice.session(), notice.event()), rule.limit(), now.toEpochMilli())) {
            return withheld("the throttle holds it back");
        }
        Optional<Role> role = roleOf(caller, notice, roles.of(caller));
        return courier.deliver(Wording.message(notice, role, rule, now), rule.targets(), caller, role);
    }

    /** What is set up, and what is wrong in it, for the workspace and each role. It sends nothing. */
    public List<Finding> diagnose(Caller caller) {
        return new Review(layers(caller), channels.get(), courier, caller, roles.of(caller)).findings();
    }

    /** The project's file of settings, if a variable names one that needs trust. */
    public static Optional<TrustRequest> trustRequest(Caller caller) {
        return layers(caller).request();
    }

    private CompletableFuture<Outcome> sendOnceSettled(Caller caller, Notice notice) {
        Settings chosen = settingsFor(caller, notice);
        if (chosen.rule(notice.event()).targets().isEmpty() || !chosen.enabled) {
            return sendNow(caller, notice);
        }
        var key = new Session(caller.workspace(), notice.session());
        var waiting = new CompletableFuture<Outcome>();
        dropIdle(idling.put(key, waiting));
        Thread.startVirtualThread(() -> {
            if (!Deadline.after(chosen.idleDelay).completes(waiting) && idling.remove(key, waiting)) {
                var _ = sendNow(caller, notice).thenAccept(waiting::complete);
            }
        });
        return waiting;
    }

    private static void dropIdle(@Nullable CompletableFuture<Outcome> waiting) {
        if (waiting != null) {
            waiting.complete(new Outcome.Withheld("the session did not stay idle"));
        }
    }

    private Settings settingsFor(Caller caller, Notice notice) {
        RoleSet all = roles.of(caller);
        return settings.of(caller, all, roleOf(caller, notice, all));
    }

    private static Optional<Role> roleOf(Caller caller, Notice notice, RoleSet all) {
        return Optional.ofNullable(notice.role() != null ? notice.role() : caller.role())
                .flatMap(all::find);
    }

    private static Layers layers(Caller caller) {
        return Layers.read(caller, new Config(caller.workspace(), caller.homes()), Optional.empty());
    }

    private static CompletableFuture<Outcome> withheld(String why) {
        return CompletableFuture.completedFuture(new Outcome.Withheld(why));
    }

    @Override
    public void close() {
        idling.keySet().forEach(session -> dropIdle(idling.remove(session)));
        courier.close();
    }
}
