package dev.deskhand.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ChildProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** {@code deskhand serve} on a free port, with an HTTP client around it. */
public final class RuntimeProcess implements AutoCloseable {
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final ChildProcess child;
    private final URI url;
    private final String token;

    public RuntimeProcess(ScratchUser scratch, Environment environment, String... flags) {
        child = scratch.start(
                environment,
                Stream.concat(Stream.of(SourceTree.launcher().toString(), "serve", "--port", "0"), Stream.of(flags))
                        .toArray(String[]::new));
        String first = ScratchUser.firstLine(child);
        assertThat(first).contains("http://");
        url = URI.create(first.substring(first.indexOf("http://")));
        try {
            Optional<String> chosen = environment.get("DESKHAND_TOKEN");
            token = chosen.isPresent()
                    ? chosen.get()
                    : Files.readString(new UserFolders(environment).run().resolve("token"))
                            .strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public ChildProcess child() {
        return child;
    }

    public URI url() {
        return url;
    }

    public String token() {
        return token;
    }

    /** A request that has the token. */
    public HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(url.resolve(path)).header("Authorization", "Bearer " + token);
    }

    public HttpResponse<String> get(String path) {
        return send(request(path), HttpResponse.BodyHandlers.ofString()).join();
    }

    /** Posts JSON, with further headers as names and values in turn. */
    public CompletableFuture<HttpResponse<String>> post(String path, JsonNode body, String... headers) {
        var request = request(path).POST(HttpRequest.BodyPublishers.ofString(Json.write(body)));
        return send(headers.length == 0 ? request : request.headers(headers), HttpResponse.BodyHandlers.ofString());
    }

    public <T> CompletableFuture<HttpResponse<T>> send(HttpRequest.Builder request, HttpResponse.BodyHandler<T> body) {
        return http.sendAsync(request.build(), body);
    }

    /** A REST client that sends these headers with each call. */
    public ToolClient rest(String... headers) {
        return (tool, arguments, _) -> post("/v1/tools/" + tool, arguments, headers)
                .thenApply(reply -> ToolReply.ofRest(Json.parse(reply.body())));
    }

    @Override
    public void close() {
        http.shutdownNow();
        child.close();
    }
}
