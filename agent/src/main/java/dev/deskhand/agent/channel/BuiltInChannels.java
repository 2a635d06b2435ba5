package dev.deskhand.agent.channel;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.document.EnvPlaceholders;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcesses;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The six built-in kinds of channel, named in any case. */
public final class BuiltInChannels implements AutoCloseable {
    private final WebhookChannel webhook = new WebhookChannel();
    private final Map<String, BuiltInChannel> kinds;

    public BuiltInChannels(ChildProcesses children, ChannelPlatform platform) {
        var programs = new ChannelProgramRunner(children, platform);
        kinds = Map.of(
                "system_toast", new ToastChannel(programs),
                "sound", new SoundChannel(programs),
                "custom_command", new CommandChannel(programs),
                "webhook", webhook,
                "file", new FileAppendChannel(),
                "log", new LogChannel());
    }

    public Set<String> kinds() {
        return kinds.keySet();
    }

    public Optional<Channel> of(String kind) {
        return Optional.ofNullable(kinds.get(kind.toLowerCase(Locale.ROOT)));
    }

    /** Reports what would keep an entry of a built-in kind from delivering here. It sends nothing. */
    public void check(String kind, DocumentNode entry, Caller caller, Consumer<DoctorFinding> report) {
        BuiltInChannel channel = kinds.get(kind.toLowerCase(Locale.ROOT));
        if (channel == null) {
            return;
        }
        entry.expectKeys(
                Stream.concat(Stream.of("kind", "enabled"), channel.keys().stream())
                        .toList(),
                report);
        if (EnvPlaceholders.in(entry).isEmpty()) {
            try {
                channel.check(entry.json(), caller);
            } catch (Failure failure) {
                DocumentNode where =
                        failure.details().get(BuiltInChannel.KEY) instanceof String key ? entry.at(key) : null;
                report.accept(
                        where == null
                                ? entry.limited(failure.reason(), failure.nextStep())
                                : where.broken(failure.reason(), failure.nextStep()));
            }
        }
    }

    @Override
    public void close() {
        webhook.close();
    }
}
