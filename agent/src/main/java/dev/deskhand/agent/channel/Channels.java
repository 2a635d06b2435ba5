package dev.deskhand.agent.channel;

import dev.deskhand.agent.yaml.Block;
import dev.deskhand.agent.yaml.Placeholders;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.Children;
import dev.deskhand.core.tool.Finding;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The six built-in kinds of channel, named in any case. */
public final class Channels implements AutoCloseable {
    private final Webhook webhook = new Webhook();
    private final Map<String, BuiltIn> kinds;

    public Channels(Children children, Platform platform) {
        var programs = new Programs(children, platform);
        kinds = Map.of(
                "system_toast", new Toast(programs),
                "sound", new Sound(programs),
                "custom_command", new Command(programs),
                "webhook", webhook,
                "file", new Journal(),
                "log", new Log());
    }

    public Set<String> kinds() {
        return kinds.keySet();
    }

    public Optional<Channel> of(String kind) {
        return Optional.ofNullable(kinds.get(kind.toLowerCase(Locale.ROOT)));
    }

    /** Reports what would keep an entry of a built-in kind from delivering here. It sends nothing. */
    public void check(String kind, Block entry, Caller caller, Consumer<Finding> report) {
        BuiltIn channel = kinds.get(kind.toLowerCase(Locale.ROOT));
        if (channel == null) {
            return;
        }
        entry.expectKeys(
                Stream.concat(Stream.of("kind", "enabled"), channel.keys().stream())
                        .toList(),
                report);
        if (Placeholders.in(entry).isEmpty()) {
            try {
                channel.check(entry.json(), caller);
            } catch (Failure failure) {
                Block where = failure.details().get(BuiltIn.KEY) instanceof String key ? entry.at(key) : null;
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
