package dev.deskhand.agent.channel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletionException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Posts a notice as JSON. It follows no redirect, which would take the headers' credentials elsewhere. */
final class WebhookChannel implements BuiltInChannel, AutoCloseable {
    private static final long DEFAULT_MILLIS = 5000;
    private static final long MAX_MILLIS = 600_000;

    /** Without HTTP/2, whose upgrade request many small servers mishandle. */
    private final Lazy<HttpClient> client = new Lazy<>(
            () -> HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build());

    @Override
    public List<String> keys() {
        return List.of("url", "headers", "timeoutMs");
    }

    @Override
    public void check(JsonNode config, Caller caller) {
        var _ = request(config);
        var _ = limit(config);
    }

    @Override
    public void send(JsonNode config, JsonNode message, Caller caller) {
        JsonNode brief = ((ObjectNode) message).deepCopy().without(List.of("lastUserMessage", "lastAssistantMessage"));
        HttpRequest request = request(config)
                .POST(HttpRequest.BodyPublishers.ofString(Json.write(brief)))
                .build();
        Duration limit = limit(config);
        var reply = client.get().sendAsync(request, HttpResponse.BodyHandlers.discarding());
        if (!Deadline.after(limit).completes(reply)) {
            reply.cancel(true);
            throw new Failure(
                    Code.TIMEOUT, "the server did not answer within " + limit.toMillis() + " ms", "raise timeoutMs");
        }
        try {
            int status = reply.join().statusCode();
            if (status / 100 != 2) {
                throw new Failure(Code.SERVER_REFUSED, "the server answered " + status, "check url and headers");
            }
        } catch (CompletionException e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            throw new Failure(
                    Code.SERVER_FAILED,
                    "the server was not reached (" + cause.getClass().getSimpleName() + ")",
                    "check url and the network");
        }
    }

    private static HttpRequest.Builder request(JsonNode config) {
        HttpRequest.Builder request;
        try {
            URI address = URI.create(BuiltInChannel.required(config, "url").strip());
            request = HttpRequest.newBuilder(address).setHeader("Content-Type", "application/json");
            if (address.getUserInfo() != null) {
                request.setHeader(
                        "Authorization",
                        "Basic "
                                + Base64.getEncoder()
                                        .encodeToString(address.getUserInfo().getBytes(UTF_8)));
            }
        } catch (IllegalArgumentException _) {
            throw BuiltInChannel.wrong("url", "is not an http or https address", "write it in full, with no spaces");
        }
        BuiltInChannel.pairs(config, "headers").forEach((name, value) -> {
            try {
                request.setHeader(name, value.strip());
            } catch (IllegalArgumentException _) {
                throw BuiltInChannel.wrong(
                        "headers",
                        "has " + Texts.quote(name.split("[^\\w-]", 2)[0]) + ", which cannot be sent",
                        "keep its value on one line, and leave Host and Content-Length out");
            }
        });
        return request;
    }

    private static Duration limit(JsonNode config) {
        long millis = config.hasNonNull("timeoutMs") ? config.path("timeoutMs").asLong(0) : DEFAULT_MILLIS;
        if (millis < 1 || millis > MAX_MILLIS) {
            throw BuiltInChannel.wrong(
                    "timeoutMs", "is not a number from 1 to " + MAX_MILLIS, "give it in milliseconds");
        }
        return Duration.ofMillis(millis);
    }

    @Override
    public void close() {
        client.ifMade().ifPresent(HttpClient::shutdownNow);
    }
}
