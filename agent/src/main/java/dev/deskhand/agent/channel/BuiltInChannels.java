package dev.deskhand.agent.channel;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.document.EnvPlaceholders;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcesses;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** The six built-in kinds of channel, named in any case. */
public final class BuiltInChannels implements AutoCloseable {
    private record Kind<S extends Record>(Class<S> settings, BuiltInChannel<S> channel) {
        Optional<Consumer<JsonNode>> prepare(DocumentNode entry, Caller caller, Consumer<DoctorFinding> report) {
            return entry.holding(entry.copyOfMap().without(List.of("kind", "enabled")))
                    .bind(settings, report)
                    .map(bound -> channel.prepare(bound, caller));
        }
    }

    private final WebhookChannel webhook = new WebhookChannel();
    private final Map<String, Kind<?>> kinds;

    public BuiltInChannels(ChildProcesses children, ChannelPlatform platform) {
        var programs = new ChannelProgramRunner(children, platform);
        kinds = Map.of(
                "system_toast", new Kind<>(ToastChannel.Settings.class, new ToastChannel(programs)),
                "sound", new Kind<>(SoundChannel.Settings.class, new SoundChannel(programs)),
                "custom_command", new Kind<>(CommandChannel.Settings.class, new CommandChannel(programs)),
                "webhook", new Kind<>(WebhookChannel.Settings.class, webhook),
                "file", new Kind<>(FileAppendChannel.Settings.class, new FileAppendChannel()),
                "log", new Kind<>(LogChannel.Settings.class, new LogChannel()));
    }

    public Set<String> kinds() {
        return kinds.keySet();
    }

    public boolean has(String kind) {
        return kinds.containsKey(kind.toLowerCase(Locale.ROOT));
    }

    /** Delivers through an entry of a built-in kind, or throws. */
    public void send(String kind, DocumentNode entry, JsonNode message, Caller caller) {
        List<EnvPlaceholders.Use> unset = EnvPlaceholders.in(entry);
        if (!unset.isEmpty()) {
            throw Failure.invalid(
                    "it needs " + unset.getFirst().variable() + ", which is not set",
                    "set it where the host starts Deskhand");
        }
        Consumer<DoctorFinding> refuse = finding -> {
            if (finding.level() == DoctorFinding.Level.BROKEN) {
                throw Failure.invalid(finding.detail(), finding.cure());
            }
        };
        named(kind).prepare(entry, caller, refuse).orElseThrow().accept(message);
    }

    /** Reports what would keep an entry of a built-in kind from delivering here. It sends nothing. */
    public void check(String kind, DocumentNode entry, Caller caller, Consumer<DoctorFinding> report) {
        // An unset variable has been reported already, and would make any value look wrong.
        boolean filled = EnvPlaceholders.in(entry).isEmpty();
        try {
            var _ = named(kind).prepare(entry, caller, finding -> {
                if (filled || finding.level() != DoctorFinding.Level.BROKEN) {
                    report.accept(finding);
                }
            });
        } catch (Failure failure) {
            if (filled) {
                report.accept(
                        failure.details().get(BuiltInChannel.KEY) instanceof String key
                                ? entry.at(key).broken(failure.reason(), failure.nextStep())
                                : entry.limited(failure.reason(), failure.nextStep()));
            }
        }
    }

    private Kind<?> named(String kind) {
        return Objects.requireNonNull(kinds.get(kind.toLowerCase(Locale.ROOT)), kind);
    }

    @Override
    public void close() {
        webhook.close();
    }
}
