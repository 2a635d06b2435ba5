package dev.deskhand.agent.notification;

import dev.deskhand.agent.channel.BuiltInChannels;
import dev.deskhand.agent.channel.Channel;
import dev.deskhand.agent.channel.ChannelPlatform;
import dev.deskhand.agent.notification.NotificationOutcome.Delivery;
import dev.deskhand.agent.notification.NotificationSettings.Target;
import dev.deskhand.agent.role.Role;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** Hands a message to its channels, all at once. A failure is logged and never tried again. */
final class NotificationSender implements AutoCloseable {
    private static final int MAX_UNDER_WAY = 256;
    private static final Duration GRACE = Duration.ofSeconds(3);

    final Lazy<BuiltInChannels> builtIn;
    final List<ChannelSource> sources = new CopyOnWriteArrayList<>();
    private final Set<CompletableFuture<?>> underWay = ConcurrentHashMap.newKeySet();

    NotificationSender(ChildProcesses children) {
        builtIn = new Lazy<>(() -> new BuiltInChannels(children, ChannelPlatform.current()));
    }

    CompletableFuture<NotificationOutcome> deliver(
            JsonNode message, List<Target> targets, Caller caller, Optional<Role> role) {
        if (underWay.size() >= MAX_UNDER_WAY) {
            LoggerFactory.getLogger(Notifier.class).warn("A notice was dropped: {} are under way", MAX_UNDER_WAY);
            return Notifier.withheld("too many notices are under way");
        }
        var attempts = targets.stream()
                .map(target -> CompletableFuture.supplyAsync(
                        () -> attempt(message.deepCopy(), target, caller, role), Thread::startVirtualThread))
                .toList();
        var all = CompletableFuture.allOf(attempts.toArray(CompletableFuture<?>[]::new));
        underWay.add(all);
        return all.thenApply(_ -> {
            underWay.remove(all);
            return new NotificationOutcome.Sent(
                    attempts.stream().map(CompletableFuture::join).toList());
        });
    }

    Optional<Channel> added(String kind, Caller caller, Optional<Role> role) {
        return sources.stream()
                .flatMap(source -> source.channel(kind, caller, role).stream())
                .findFirst();
    }

    private Delivery attempt(JsonNode message, Target target, Caller caller, Optional<Role> role) {
        String kind = target.kind();
        String place = target.entry().place();
        boolean ours = BuiltInChannels.has(kind);
        try {
            if (ours) {
                builtIn.get().send(kind, target.entry(), message, caller);
            } else {
                Channel channel = added(kind, caller, role)
                        .orElseThrow(() -> Failure.invalid(
                                "no channel is of that kind",
                                "write one of " + String.join(", ", BuiltInChannels.kinds())));
                channel.send(target.entry().json().deepCopy(), message, caller);
            }
            return new Delivery(kind, place, Optional.empty());
        } catch (RuntimeException | Error e) {
            String said = e instanceof Failure failure ? failure.reason() + "; " + failure.nextStep() : e.toString();
            String safe = ours && e instanceof Failure ? said : withoutSecrets(said, target, caller);
            String why = Texts.cut(Texts.oneLine(safe), 500);
            LoggerFactory.getLogger(Notifier.class)
                    .warn("The {} channel of {} failed: {}", Texts.oneLine(kind), place, why);
            return new Delivery(kind, place, Optional.of(why));
        }
    }

    /** Others' errors tend to repeat an address, a part of a setting, or a variable. */
    private static String withoutSecrets(String text, Target target, Caller caller) {
        Stream<String> settings = target.entry()
                .scalars()
                .flatMap(value -> value.text().stream())
                .flatMap(value -> Stream.concat(Stream.of(value), Stream.of(value.split("[\\s/?&=:@]"))));
        List<String> secrets = Stream.concat(settings, caller.environment().variables().values().stream())
                .filter(secret -> secret.length() >= 6 && !secret.equals(target.kind()))
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
        String clean = text.replaceAll("\\b\\w{2,10}://\\S+", "[address]");
        for (String secret : secrets) {
            clean = clean.replace(secret, "[hidden]");
        }
        return clean;
    }

    /** Gives what is under way a moment: a host may leave right after the event. */
    @Override
    public void close() {
        var _ = Deadline.after(GRACE).completes(CompletableFuture.allOf(underWay.toArray(CompletableFuture<?>[]::new)));
        builtIn.ifMade().ifPresent(BuiltInChannels::close);
    }
}
