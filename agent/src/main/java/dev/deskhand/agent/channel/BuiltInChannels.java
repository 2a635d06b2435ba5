package dev.deskhand.agent.channel;

import static java.net.http.HttpClient.Version.HTTP_1_1;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.document.EnvPlaceholders;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.time.Lazy;
import java.net.http.HttpClient;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** The six built-in kinds of channel, named in any case. */
public record BuiltInChannels(ChildProcesses children, ChannelPlatform platform, Lazy<HttpClient> http)
        implements AutoCloseable {
    private static final Map<String, Class<? extends Record>> KINDS = Map.ofEntries(
            Map.entry("system_toast", ToastChannel.class),
            Map.entry("sound", SoundChannel.class),
            Map.entry("custom_command", CommandChannel.class),
            Map.entry("webhook", WebhookChannel.class),
            Map.entry("file", FileAppendChannel.class),
            Map.entry("log", LogChannel.class));

    public BuiltInChannels(ChildProcesses children, ChannelPlatform platform) {
        // Without HTTP/2, whose upgrade request many small servers mishandle.
        this(
                children,
                platform,
                new Lazy<>(() -> HttpClient.newBuilder().version(HTTP_1_1).build()));
    }

    public static Set<String> kinds() {
        return new TreeSet<>(KINDS.keySet());
    }

    public static boolean has(String kind) {
        return KINDS.containsKey(kind.toLowerCase(Locale.ROOT));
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
        prepare(kind, entry, caller, refuse).orElseThrow().accept(message);
    }

    /** Reports what would keep an entry of a built-in kind from delivering here. It sends nothing. */
    public void check(String kind, DocumentNode entry, Caller caller, Consumer<DoctorFinding> report) {
        // An unset variable has been reported already, and would make any value look wrong.
        boolean filled = EnvPlaceholders.in(entry).isEmpty();
        try {
            var _ = prepare(kind, entry, caller, finding -> {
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

    private Optional<Consumer<JsonNode>> prepare(
            String kind, DocumentNode entry, Caller caller, Consumer<DoctorFinding> report) {
        var programs = new ChannelProgramRunner(children, platform, caller);
        return entry.holding(entry.copyOfMap().without(List.of("kind", "enabled")))
                .bind(Objects.requireNonNull(KINDS.get(kind.toLowerCase(Locale.ROOT))), report)
                .map(channel -> ((BuiltInChannel) channel).prepare(caller, programs, http));
    }

    @Override
    public void close() {
        http.ifMade().ifPresent(HttpClient::shutdownNow);
    }
}
