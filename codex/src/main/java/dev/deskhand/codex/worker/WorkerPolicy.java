package dev.deskhand.codex.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.agent.policy.CallPlace;
import dev.deskhand.agent.policy.PolicyRefusal;
import dev.deskhand.agent.policy.ToolPolicy;
import dev.deskhand.agent.role.Role;
import dev.deskhand.agent.role.RoleSet;
import dev.deskhand.codex.identity.CodexSandbox;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * The roles' policies on a worker's shell and files. A worker runs no hooks, so they are applied to what Codex asks of
 * its environment. Workers share an environment only if these are equal.
 */
record WorkerPolicy(List<ToolPolicy> limiting) {
    private static final List<String> KINDS = List.of("bash", "edit", "write");

    /** A child's role replaces its ancestor's. Any other role cannot lift the limits of the one that declared the graph. */
    static WorkerPolicy of(RoleSet roles, String worker, Stream<String> declarers) {
        return new WorkerPolicy(Stream.concat(Stream.of(worker), declarers.filter(role -> !Role.isWithin(worker, role)))
                .flatMap(role -> roles.find(role).stream())
                .map(Role::policy)
                .filter(policy -> !KINDS.stream().allMatch(policy::allows))
                .distinct()
                .toList());
    }

    CodexSandbox narrow(CodexSandbox inherited) {
        return limiting.stream().anyMatch(ToolPolicy::forbidsWriting) ? inherited.readOnly() : inherited;
    }

    /** Why a request to the exec-server may not be carried out. */
    Optional<Failure> refusal(JsonNode request, CallPlace place) {
        if (limiting.isEmpty()) {
            return Optional.empty();
        }
        JsonNode params = request.path("params");
        return switch (request.path("method").stringValue("")) {
            case "process/start" -> {
                JsonNode words = params.path("argv");
                boolean script = words.size() == 3 && words.path(1).asString("").matches("-l?c");
                yield refusal("bash", Json.object().set("command", script ? words.path(2) : words), place);
            }
            case "process/write" -> {
                String typed = new String(params.path("chunk").binaryValue(), UTF_8);
                yield refusal("write_stdin", Json.object().put("chars", typed), place);
            }
            case "fs/writeFile", "fs/remove" -> changeOf(params.path("path"), place);
            case "fs/copy" -> changeOf(params.path("destinationPath"), place);
            default -> Optional.empty();
        };
    }

    private Optional<Failure> changeOf(JsonNode address, CallPlace place) {
        Path file = Path.of(URI.create(address.stringValue("")));
        return refusal(Files.exists(file) ? "edit" : "write", Json.object().put("path", file.toString()), place);
    }

    private Optional<Failure> refusal(String tool, JsonNode arguments, CallPlace place) {
        return limiting.stream()
                .flatMap(policy -> policy.refusal(tool, arguments, place).stream())
                .map(PolicyRefusal::failure)
                .findFirst();
    }
}
