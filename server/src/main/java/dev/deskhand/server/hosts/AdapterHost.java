package dev.deskhand.server.hosts;

import dev.deskhand.agent.host.Host;
import dev.deskhand.agent.host.Judge;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.rpc.PendingRequests;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A host whose adapter carries out our requests. */
final class AdapterHost implements Host {
    private final String name;
    private final Consumer<byte[]> send;
    private final PendingRequests<JsonNode> requests = new PendingRequests<>();

    AdapterHost(String name, Consumer<byte[]> send) {
        this.name = name;
        this.send = send;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean offersSystemPrompt() {
        return true;
    }

    @Override
    public boolean retries() {
        return true;
    }

    @Override
    public void prompt(String session, String text, Deadline deadline) {
        var _ = ask("prompt", session, Json.object().put("text", text), deadline);
    }

    @Override
    public void retry(String session, String note, @Nullable String model, Deadline deadline) {
        var _ = ask("retry", session, Json.object().put("text", note).put("model", model), deadline);
    }

    @Override
    public void compact(String session, @Nullable String model, Deadline deadline) {
        var _ = ask("compact", session, Json.object().put("model", model), deadline);
    }

    @Override
    public long truncate(String session, double ratio, int minChars, Deadline deadline) {
        return ask("truncate", session, Json.object().put("ratio", ratio).put("minChars", minChars), deadline)
                .asLong(0);
    }

    @Override
    public Judge judge() {
        return (question, deadline) -> {
            ObjectNode params = Json.object()
                    .put("role", question.role())
                    .put("instructions", question.instructions())
                    .put("model", question.model())
                    .put("text", question.prompt());
            return ask("judge", question.session(), params, deadline).asString("");
        };
    }

    /** Takes the adapter's reply. One that nobody waits for any more is dropped. */
    void answered(JsonNode reply) {
        var _ = requests.complete(reply.path("id").asLong(0), reply);
    }

    void close() {
        requests.close(unable("has gone"));
    }

    private JsonNode ask(String method, String session, ObjectNode params, Deadline deadline) {
        var request = requests.open();
        try {
            write(Json.object()
                    .put("id", request.id())
                    .put("method", method)
                    .set("params", params.put("session", session)));
            JsonNode reply = request.await(deadline, "waiting for " + name);
            if (reply.has("error")) {
                throw unable("did not " + method + ": "
                        + Texts.cut(Texts.oneLine(reply.path("error").asString("")), 300));
            }
            return reply.path("result");
        } finally {
            if (request.reply().isCancelled()) {
                write(Json.object()
                        .put("method", "cancel")
                        .set("params", Json.object().put("id", request.id())));
            }
        }
    }

    private Failure unable(String why) {
        return new Failure(Code.NOT_SUPPORTED, name + " " + why, "see docs/hosts.md");
    }

    private void write(JsonNode message) {
        send.accept(Json.MAPPER.writeValueAsBytes(message));
    }
}
