package dev.deskhand.desktop.judge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.core.tool.ModelSampler;
import java.io.ByteArrayOutputStream;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A model behind an OpenAI-compatible or Anthropic HTTP endpoint. Redirects are not followed, since they would take the key along. */
record JudgeEndpoint(JudgeSettings settings, Environment environment) implements ModelSampler {
    private static final int MAX_REPLY_BYTES = 1 << 20;
    private static final int MAX_RETRIES = 4;
    private static final long FIRST_PAUSE_MS = 500;
    private static final Set<Integer> PASSING = Set.of(408, 409, 429);

    /** The detail that marks a failure which may pass. */
    private static final String RETRY_AFTER = "retry_after_ms";

    /** Loaded with the first question, and keeps its connections from step to step. */
    private static final Lazy<HttpClient> CLIENT = new Lazy<>(() -> HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10))
            .build());

    @Override
    public String complete(String system, String prompt, int maxTokens, Deadline deadline) {
        Optional<String> key = settings.keyVariable().map(this::keyIn);
        var request = HttpRequest.newBuilder(settings.address()).header("Content-Type", "application/json");
        ObjectNode body = Json.object().put("model", settings.model());
        ArrayNode messages = body.putArray("messages");
        boolean anthropic = settings.api() == JudgeSettings.Api.ANTHROPIC;
        if (anthropic) {
            body.put("system", system).put("max_tokens", maxTokens);
            request.header("anthropic-version", "2023-06-01");
            key.ifPresent(value -> request.header("x-api-key", value));
        } else {
            // No limit on tokens is sent: servers disagree on its name, and reasoning counts against it.
            messages.addObject().put("role", "system").put("content", system);
            key.ifPresent(value -> request.header("Authorization", "Bearer " + value));
        }
        messages.addObject().put("role", "user").put("content", Texts.wellFormed(prompt));
        request.POST(HttpRequest.BodyPublishers.ofString(Json.write(body)));
        JsonNode reply = exchangeWithRetries(request.build(), key, deadline);
        String ending = (anthropic ? reply.path("stop_reason") : reply.at("/choices/0/finish_reason")).asString("");
        if (Set.of("max_tokens", "length", "model_context_window_exceeded", "refusal", "content_filter")
                .contains(ending)) {
            throw failed("did not finish its answer (" + ending + ")");
        }
        JsonNode content = anthropic ? reply.path("content") : reply.at("/choices/0/message/content");
        return content.isString()
                ? content.stringValue()
                : content.valueStream()
                        .map(block -> block.path("text").asString(""))
                        .collect(Collectors.joining());
    }

    private String keyIn(String variable) {
        return environment
                .get(variable)
                .map(String::strip)
                .filter(key -> key.matches("[!-~]+"))
                .orElseThrow(() -> failed("has no key: " + variable + " is unset or holds none"));
    }

    private JsonNode exchangeWithRetries(HttpRequest request, Optional<String> key, Deadline deadline) {
        for (int retry = 0; ; retry++) {
            try {
                return exchange(request, key, deadline);
            } catch (Failure failure) {
                if (retry == MAX_RETRIES || !(failure.details().get(RETRY_AFTER) instanceof Long askedMs)) {
                    throw failure;
                }
                var pause = Duration.ofMillis(askedMs >= 0 ? askedMs : FIRST_PAUSE_MS << retry);
                if (pause.compareTo(deadline.remaining()) >= 0) {
                    throw failure;
                }
                deadline.sleep(pause, "waiting to ask the judge again");
            }
        }
    }

    /** Negative if the server names no time. */
    private static long retryAfterMs(HttpResponse<?> response) {
        return response.headers()
                .firstValue("retry-after")
                .filter(seconds -> seconds.matches("\\d{1,6}(\\.\\d+)?"))
                .map(seconds -> (long) (Double.parseDouble(seconds) * 1000))
                .orElse(-1L);
    }

    private JsonNode exchange(HttpRequest request, Optional<String> key, Deadline deadline) {
        var body = new ByteArrayOutputStream();
        var pending = CLIENT.get().sendAsync(request, HttpResponse.BodyHandlers.ofByteArrayConsumer(chunk -> {
            chunk.ifPresent(body::writeBytes);
            if (body.size() > MAX_REPLY_BYTES) {
                throw failed("sent over 1 MiB");
            }
        }));
        try {
            HttpResponse<?> response = deadline.await(pending, "waiting for the judge");
            int status = response.statusCode();
            if (status != 200) {
                String said = complaintIn(body.toString(UTF_8));
                String clean = key.map(value -> said.replace(value, "[key]")).orElse(said);
                Failure refused =
                        failed("answered HTTP " + status + (said.isEmpty() ? "" : " " + Texts.quote(clean, 200)));
                throw status >= 500 || PASSING.contains(status)
                        ? refused.with(RETRY_AFTER, retryAfterMs(response))
                        : refused;
            }
            return Json.parse(body.toString(UTF_8));
        } catch (JacksonException _) {
            throw failed("did not answer in JSON");
        } catch (CompletionException e) {
            String cause = requireNonNullElse(e.getCause(), e).getClass().getSimpleName();
            if (body.size() > MAX_REPLY_BYTES) {
                throw failed("sent over 1 MiB");
            }
            Failure lost = failed("cannot be reached (" + cause + ")");
            // Where nothing listens, waiting does not help.
            throw e.getCause() instanceof ConnectException ? lost : lost.with(RETRY_AFTER, -1L);
        } finally {
            pending.cancel(true);
        }
    }

    private static String complaintIn(String body) {
        try {
            return Json.parse(body).at("/error/message").asString("");
        } catch (JacksonException _) {
            return "";
        }
    }

    private Failure failed(String how) {
        return new Failure(
                Code.DRIVER_UNAVAILABLE,
                "the judge at " + settings.address().getAuthority() + " " + how,
                "check computer.judge");
    }
}
