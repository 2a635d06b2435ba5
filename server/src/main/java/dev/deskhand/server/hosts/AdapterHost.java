package dev.deskhand.server.hosts;

import dev.deskhand.agent.host.Host;
import dev.deskhand.agent.host.Judge;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A host whose adapter carries out our requests. */
final class AdapterHost implements Host {
    private final String name;
    private final Consumer<byte[]> send;
    private final Map<String, CompletableFuture<JsonNode>> open = new ConcurrentHashMap<>();
    private final AtomicLong numbers = new AtomicLong();
    private final Cancellation gone = new Cancellation();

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
        return (question, deadline) -> ask(
                        "judge",
                        question.session(),
                        Json.object()
                                .put("role", question.role())
                                .put("instructions", question.instructions())
                                .put("model", question.model())
                                .put("text", question.prompt()),
                        deadline)
                .asString("");
    }

    /** Takes the adapter's reply. One that nobody waits for any more is dropped. */
    void answered(JsonNode reply) {
        Optional.ofNullable(open.get(reply.path("id").asString(""))).ifPresent(asked -> asked.complete(reply));
    }

    void close() {
        gone.cancel();
    }

    private JsonNode ask(String method, String session, ObjectNode params, Deadline deadline) {
        String id = "host-" + numbers.incrementAndGet();
        var reply = new CompletableFuture<JsonNode>();
        open.put(id, reply);
        try (var _ = gone.onCancel(() -> reply.complete(Json.object().put("error", "it has gone")))) {
            write(Json.object().put("id", id).put("method", method).set("params", params.put("session", session)));
            JsonNode answer = deadline.await(reply, "waiting for " + name);
            if (answer.has("error")) {
                String why = Texts.cut(Texts.oneLine(answer.path("error").asString("")), 300);
                throw new Failure(Code.NOT_SUPPORTED, name + " did not " + method + ": " + why, "see docs/hosts.md");
            }
            return answer.path("result");
        } finally {
            open.remove(id);
            if (!reply.isDone()) {
                write(Json.object()
                        .put("method", "cancel")
                        .set("params", Json.object().put("id", id)));
            }
        }
    }

    private void write(JsonNode message) {
        send.accept(Json.MAPPER.writeValueAsBytes(message));
    }
}
