package dev.deskhand.testkit.iii;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.json.Json;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Serves {@code judge::evaluate} from a list of choices, in place of a model. */
public final class ScriptedJudge {
    private final List<JsonNode> requests = new CopyOnWriteArrayList<>();
    private final Deque<UnaryOperator<JsonNode>> script = new ConcurrentLinkedDeque<>();

    public ScriptedJudge(IiiSdkClient client) {
        client.serve("judge::evaluate", request -> {
            requests.add(request);
            assertThat(request.propertyNames())
                    .isSubsetOf("timeout_ms", "evaluations", "options", "provider", "_caller_worker_id");
            return script.removeFirst().apply(request);
        });
    }

    public List<JsonNode> requests() {
        return requests;
    }

    /** Starts afresh with choices such as {@code DONE} or {@code CLICK button "Save"}. */
    public ScriptedJudge choosing(String... choices) {
        requests.clear();
        script.clear();
        Stream.of(choices).forEach(choice -> then(request -> reply(request, choice, 0.9)));
        return this;
    }

    /** Adds one reply, made from its request. */
    public ScriptedJudge then(UnaryOperator<JsonNode> reply) {
        script.add(reply);
        return this;
    }

    /** Chooses the operation, and the first target whose label starts with the rest of the choice. */
    public static JsonNode reply(JsonNode request, String choice, double confidence) {
        String[] parts = choice.split(" ", 2);
        JsonNode questions = request.at("/evaluations/0/questions");
        ObjectNode reply = Json.object().put("status", "ok").put("model", "scripted");
        ObjectNode answers = reply.putObject("results").putObject("step").putObject("answers");
        answers.set("operation", pick(questions.path("operation"), parts[0], confidence));
        answers.putObject("complete").put("type", "noul").put("noul", choice.equals("DONE") ? 0.9 : 0.1);
        String which = parts[0].toLowerCase(Locale.ROOT) + "_target";
        if (questions.has(which)) {
            String ref = questions
                    .path(which)
                    .path("criteria")
                    .propertyStream()
                    .filter(offer -> offer.getValue().asString().startsWith(parts[1]))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError(
                            parts[1] + " is not among " + questions.path(which).path("criteria")))
                    .getKey();
            answers.set(which, pick(questions.path(which), ref, confidence));
        }
        return reply;
    }

    private static JsonNode pick(JsonNode question, String key, double confidence) {
        ObjectNode answer =
                Json.object().put("type", "choice").put("choice", key).put("confidence", confidence);
        ObjectNode probabilities = answer.putObject("probabilities");
        JsonNode criteria = question.path("criteria");
        criteria.propertyNames()
                .forEach(name -> probabilities.put(name, name.equals(key) ? 0.9 : 0.1 / (criteria.size() - 1)));
        return answer;
    }
}
