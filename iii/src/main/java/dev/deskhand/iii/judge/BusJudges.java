package dev.deskhand.iii.judge;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.judge.GoalJudge;
import dev.deskhand.iii.bus.BusClient;
import dev.deskhand.iii.bus.BusError;
import dev.deskhand.iii.bus.TraceContext;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Asks {@code judge::evaluate}, and leaves a provider that failed alone for a while. */
public final class BusJudges {
    private static final Duration LONGEST = Duration.ofSeconds(60);
    private static final Duration PAUSE = Duration.ofSeconds(30);

    /** Failures that concern one request, and say nothing of the provider. */
    private static final Set<String> PASSING =
            Set.of("invalid_request", "payload_too_large", "deadline", "attempt_timeout", BusError.UNANSWERED);

    private record Pause(Deadline until, String cause) {}

    private final BusClient bus;
    private final Map<String, Pause> pauses = new ConcurrentHashMap<>();

    public BusJudges(BusClient bus) {
        this.bus = bus;
    }

    /** The judge for one run, whose baggage may name the provider in place of {@code usual}. */
    public GoalJudge of(TraceContext trace, String usual) {
        String provider = trace.member("iii.judge.provider")
                .filter(name -> name.matches("[a-z0-9-]{1,64}"))
                .orElse(usual);
        return (question, deadline) -> {
            var evaluation = new JudgeEvaluation(question);
            return evaluation.decision(evaluate(evaluation, provider, trace, deadline));
        };
    }

    private JsonNode evaluate(JudgeEvaluation evaluation, String provider, TraceContext trace, Deadline deadline) {
        pauses.values().removeIf(pause -> pause.until.expired());
        Pause pause = pauses.get(provider);
        if (pause != null) {
            throw unavailable("is paused for " + (pause.until.remaining().toSeconds() + 1) + " s after " + pause.cause);
        }
        Duration limit = deadline.within(LONGEST).remaining();
        // Rounded up, so that a judge that uses all of it is seen to have met the run's deadline.
        ObjectNode request = Json.object().put("timeout_ms", Math.min(limit.toMillis() + 1, LONGEST.toMillis()));
        request.putArray("evaluations").add(evaluation.evaluation());
        if (!provider.isEmpty()) {
            request.put("provider", provider);
        }
        try {
            var withTravel = Deadline.after(limit.plusSeconds(1), deadline.cancellation());
            JsonNode reply = bus.call(bus.inOwnNamespace("judge::evaluate"), request, trace, withTravel);
            if (!reply.path("status").asString("").equals("ok")) {
                throw new BusError(reply.path("code").asString("invalid_response"), "the evaluation failed");
            }
            return reply.path("results").path(JudgeEvaluation.ID).path("answers");
        } catch (BusError error) {
            if (!PASSING.contains(error.code())) {
                pauses.put(provider, new Pause(Deadline.after(PAUSE), Texts.oneLine(Texts.cut(error.code(), 60))));
            }
            throw unavailable(
                    error.code().equals(BusError.NO_FUNCTION) ? "is not on the bus" : "failed (" + error.brief() + ")");
        }
    }

    private static Failure unavailable(String how) {
        return new Failure(
                Code.DRIVER_UNAVAILABLE, "the judge worker " + how, "act on the tree's refs with computer::act");
    }
}
