package dev.deskhand.agent.channel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.CamelCase;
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
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Posts a notification as JSON. It follows no redirect, which would take the headers' credentials elsewhere. */
final class WebhookChannel implements BuiltInChannel<WebhookChannel.Settings>, AutoCloseable {

    /** Without HTTP/2, whose upgrade request many small servers mishandle. */
    private final Lazy<HttpClient> client = new Lazy<>(
            () -> HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build());

    @CamelCase
    record Settings(
            @Arg String url,
            DocumentNode headers,
            @Arg(min = 1, max = 600_000, orElse = "5000") long timeoutMs) {}

    @Override
    public Consumer<JsonNode> prepare(Settings settings, Caller caller) {
        HttpRequest.Builder request = request(settings);
        return message -> {
            JsonNode brief =
                    ((ObjectNode) message).deepCopy().without(List.of("lastUserMessage", "lastAssistantMessage"));
            post(
                    request.POST(HttpRequest.BodyPublishers.ofString(Json.write(brief)))
                            .build(),
                    Duration.ofMillis(settings.timeoutMs()));
        };
    }

    private void post(HttpRequest request, Duration limit) {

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

    private static HttpRequest.Builder request(Settings settings) {
        HttpRequest.Builder request;
        try {
            URI address = URI.create(settings.url());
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
        BuiltInChannel.pairs(settings.headers()).forEach((name, value) -> {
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

    @Override
    public void close() {
        client.ifMade().ifPresent(HttpClient::shutdownNow);
    }
}
