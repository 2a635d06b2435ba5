package dev.deskhand.codex.appserver;

import dev.deskhand.agent.role.Role;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.time.Deadline;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/**
 * What Codex says of its own set-up.
 *
 * @param provider the one that its threads use
 * @param models those of that provider, where Codex knows them all
 * @param untrustedHooks the commands of the hooks that it skips
 */
public record CodexSetup(
        String provider, Set<String> providers, Optional<Set<String>> models, List<String> untrustedHooks) {
    private static final String OWN_PROVIDER = "openai";

    private record Model(String model) {}

    public static CodexSetup ask(CodexInstallation codex, Path folder, ChildProcesses children, Deadline deadline) {
        try (var server = AppServer.start(codex, folder, children, deadline)) {
            JsonNode config = server.call("config/read", Json.object().put("includeLayers", false), deadline)
                    .path("config");
            String provider = config.path("model_provider").stringValue(OWN_PROVIDER);
            var providers = new TreeSet<>(List.of(OWN_PROVIDER, "ollama", "lmstudio", provider));
            providers.addAll(config.path("model_providers").propertyNames());
            Optional<Set<String>> models = Optional.of(provider)
                    .filter(OWN_PROVIDER::equals)
                    .map(_ -> server.rows("model/list", Json.object().put("includeHidden", true), Model.class, deadline)
                            .map(Model::model)
                            .collect(Collectors.toSet()));
            List<String> untrusted = server
                    .call("hooks/list", Json.object().set("cwds", Json.tree(List.of(folder.toString()))), deadline)
                    .findParents("trustStatus")
                    .stream()
                    .filter(hook -> !Set.of("trusted", "managed")
                                    .contains(hook.path("trustStatus").asString(""))
                            || !hook.path("enabled").asBoolean(true))
                    .map(hook -> hook.path("command").asString(""))
                    .toList();
            return new CodexSetup(provider, providers, models, untrusted);
        }
    }

    public boolean has(Role.Model named) {
        boolean own = named.provider().isEmpty() || named.provider().equals(provider);
        return own ? models.map(all -> all.contains(named.name())).orElse(true) : providers.contains(named.provider());
    }
}
