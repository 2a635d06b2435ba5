package dev.deskhand.lsp.catalogue;

import dev.deskhand.core.config.ConfigSection;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The {@code lsp} block of configuration. */
public record LspSettings(@Arg(orElse = "{}") Map<String, Entry> servers) {
    /** An untrusted project can only switch servers off. */
    public static final ConfigSection<LspSettings> SECTION =
            new ConfigSection<>("lsp", LspSettings.class, LspSettings::narrow);

    /** Adds a server, or changes the built-in one of the same id. */
    public record Entry(
            @Arg(min = 1) @Nullable List<String> command,
            @Arg(min = 1) @Nullable List<String> extensions,
            @Arg(orElse = "{}", verbatim = true) Map<String, String> env,
            @Arg(orElse = "{}") ObjectNode initializationOptions,
            @Arg(orElse = "{}") ObjectNode settings,
            @Arg @Nullable Boolean beside,
            @Arg(orElse = "true") boolean enabled) {
        static Entry unchanged(boolean enabled) {
            return new Entry(null, null, Map.of(), Json.object(), Json.object(), null, enabled);
        }
    }

    private static LspSettings narrow(LspSettings user, LspSettings overlaid) {
        var servers = new LinkedHashMap<>(user.servers());
        overlaid.servers().forEach((id, entry) -> {
            if (!entry.enabled()) {
                servers.put(id, Entry.unchanged(false));
            }
        });
        return new LspSettings(servers);
    }
}
