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
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Posts a notification as JSON. It follows no redirect, which would take the headers' credentials elsewhere. */
@CamelCase
record WebhookChannel(
        @Arg String url,
        DocumentNode headers,
        @Arg(min = 1, max = 600_000, orElse = "5000") long timeoutMs) implements BuiltInChannel {
    private static final List<String> PRIVATE_FIELDS = List.of("lastUserMessage", "lastAssistantMessage");

    @Override
    public Consumer<JsonNode> prepare(Caller caller, ChannelProgramRunner programs, Lazy<HttpClient> http) {
        HttpRequest.Builder request = request();
        return message -> {
            String brief = Json.write(((ObjectNode) message).deepCopy().without(PRIVATE_FIELDS));
            post(http.get(), request.POST(BodyPublishers.ofString(brief)).build());
        };
    }

    private void post(HttpClient client, HttpRequest request) {
        var reply = client.sendAsync(request, HttpResponse.BodyHandlers.discarding());
        if (!Deadline.after(Duration.ofMillis(timeoutMs)).completes(reply)) {
            reply.cancel(true);
            throw new Failure(Code.TIMEOUT, "the server did not answer within " + timeoutMs + " ms", "raise timeoutMs");
        }
        try {
            int status = reply.join().statusCode();
            if (status / 100 != 2) {
                throw new Failure(Code.SERVER_REFUSED, "the server answered " + status, "check url and headers");
            }
        } catch (CompletionException e) {
            String kind = Objects.requireNonNullElse(e.getCause(), e).getClass().getSimpleName();
            throw new Failure(
                    Code.SERVER_FAILED, "the server was not reached (" + kind + ")", "check url and the network");
        }
    }

    private HttpRequest.Builder request() {
        HttpRequest.Builder request;
        try {
            URI address = URI.create(url);
            request = HttpRequest.newBuilder(address).setHeader("Content-Type", "application/json");
            if (address.getUserInfo() != null) {
                byte[] login = address.getUserInfo().getBytes(UTF_8);
                request.setHeader(
                        "Authorization", "Basic " + Base64.getEncoder().encodeToString(login));
            }
        } catch (IllegalArgumentException _) {
            throw BuiltInChannel.wrong("url", "is not an http or https address", "write it in full, with no spaces");
        }
        BuiltInChannel.pairs(headers).forEach((name, value) -> {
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
}
