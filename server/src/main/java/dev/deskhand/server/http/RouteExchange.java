package dev.deskhand.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.text.Utf8;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Result;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.jetty.http.HttpException;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.io.EofException;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.Promise;
import tools.jackson.databind.JsonNode;

/** One request and its reply. Reading and writing block. */
public record RouteExchange(Request request, Response response) {
    private static final Duration BODY_TIME_LIMIT = Duration.ofSeconds(10);

    public String method() {
        return request.getMethod();
    }

    public String path() {
        return Objects.requireNonNullElse(request.getHttpURI().getDecodedPath(), "");
    }

    public String lastSegment() {
        return path().substring(path().lastIndexOf('/') + 1);
    }

    public Optional<String> header(String name) {
        return Optional.ofNullable(request.getHeaders().get(name));
    }

    public Optional<String> query(String name) {
        try {
            return Optional.ofNullable(Request.extractQueryParameters(request).getValue(name));
        } catch (RuntimeException _) {
            throw new HttpError(
                    400, Code.INVALID_ARGUMENTS, "the query is not well encoded", "percent-encode it as UTF-8");
        }
    }

    /** The body as text, within the limits on its size and on the time that it takes to arrive. */
    public String text() {
        var body = new Promise.Completable<ByteBuffer>();
        Content.Source.asByteBuffer(request, body);
        if (!Deadline.after(BODY_TIME_LIMIT).completes(body)) {
            String reason = "the body took over " + BODY_TIME_LIMIT.toSeconds() + " s to arrive";
            throw new HttpError(408, Code.TIMEOUT, reason, "send it at once");
        } else if (body.isCompletedExceptionally()) {
            throw body.exceptionNow() instanceof HttpException refused && refused.getCode() == 413
                    ? HttpError.bodyTooLarge()
                    : new HttpError(
                            400, Code.PROTOCOL_ERROR, "the body broke off or is wrongly framed", "send it again");
        }
        try {
            return Utf8.decode(BufferUtil.toArray(body.join()), "the body");
        } catch (Utf8.MalformedException _) {
            throw new HttpError(400, Code.INVALID_ARGUMENTS, "the body is not valid UTF-8", "encode it as UTF-8");
        }
    }

    /** The body as JSON; an empty one counts as an empty object. */
    public JsonNode json() {
        return Json.arguments(text(), "the body");
    }

    public RouteExchange withHeader(String name, String value) {
        response.getHeaders().put(name, value);
        return this;
    }

    public void send(int status) throws IOException {
        finish(status, new byte[0]);
    }

    public void send(int status, String contentType, byte[] content) throws IOException {
        withHeader("Content-Type", contentType).finish(status, content);
    }

    /** Sends a value that {@link Json} can write. */
    public void sendJson(int status, Object value) throws IOException {
        send(status, "application/json", Texts.wellFormed(Json.write(value)).getBytes(UTF_8));
    }

    /** Sends a tool's result, with the status that its code calls for. */
    public void send(Result result) throws IOException {
        send(result.failure().map(why -> HttpError.statusOf(why.code())).orElse(200), result);
    }

    private void send(int status, Result result) throws IOException {
        if (status == 429) {
            withHeader("Retry-After", "1");
        }
        sendJson(status, result.toJson());
    }

    /** Turns the reply into a stream of server-sent events, which ends when the route returns. */
    public ServerSentEvents stream() throws IOException {
        withHeader("Content-Type", "text/event-stream");
        var stream = new ServerSentEvents(response);
        stream.keepAlive();
        return stream;
    }

    void refuse(HttpError refusal) throws IOException {
        send(refusal.status, Result.of(refusal.failure));
    }

    /** Runs a route to its end, and tells Jetty that the request is handled. */
    boolean answer(HttpRoute route, Callback callback) {
        // The idle limit is for a silent client, not for a tool that is still working.
        request.addIdleTimeoutListener(_ -> false);
        try {
            try {
                route.serve(this);
            } catch (HttpError refusal) {
                refuse(refusal);
            } catch (Failure failure) {
                refuse(HttpError.of(failure));
            }
            callback.succeeded();
        } catch (IOException gone) {
            callback.failed(new EofException(gone));
        }
        return true;
    }

    private void finish(int status, byte[] content) throws IOException {
        response.setStatus(status);
        if (!request.consumeAvailable()) {
            withHeader("Connection", "close");
        }
        Content.Sink.write(response, true, ByteBuffer.wrap(content));
    }
}
