package dev.deskhand.server.executor;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.screenshot.ScreenCapturer;
import dev.deskhand.server.http.ServerWebSocket;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.imaging.ImageFormat;
import java.time.Duration;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** Answers the commands of cua's computer-server that concern the screen, input and clipboard, in their order. */
final class CuaCommands {
    private static final int MAX_WAITING = 64;
    private static final Duration LIMIT = Duration.ofMinutes(2);

    private final ServedDesktop served;
    private final Cancellation gone;
    private final ServerWebSocket client;
    private final CuaInputCommands input;
    private final AtomicInteger waiting = new AtomicInteger();
    private volatile CompletableFuture<?> last = CompletableFuture.completedFuture(true);

    CuaCommands(ServedDesktop served, Cancellation gone, ServerWebSocket client) {
        this.served = served;
        this.gone = gone;
        this.client = client;
        input = new CuaInputCommands(served);
    }

    static String refusal(Failure failure) {
        String error = Texts.wellFormed(failure.getMessage());
        return Json.write(
                Map.of("success", false, "error", error, "code", failure.code().wireName()));
    }

    void receive(JsonNode message) {
        if (waiting.incrementAndGet() > MAX_WAITING) {
            throw new Failure(Code.RATE_LIMITED, MAX_WAITING + " commands are waiting", "await each reply");
        }
        last = last.thenRunAsync(
                () -> {
                    String reply = reply(message);
                    waiting.decrementAndGet();
                    var _ = client.sendText(reply);
                },
                Thread::startVirtualThread);
    }

    /** Lets the command under way end, which its cancellation hastens, and releases what the client left down. */
    void letGo() {
        var _ = Deadline.after(Duration.ofSeconds(5)).completes(last);
        input.letGo();
    }

    private String reply(JsonNode message) {
        try {
            Deadline deadline = Deadline.after(LIMIT, gone);
            deadline.checkCancelled();
            var reply = new LinkedHashMap<String, Object>(Map.of("success", true));
            reply.putAll(run(message.path("command").asString(""), new CuaParams(message.path("params")), deadline));
            return Texts.wellFormed(Json.write(reply));
        } catch (RuntimeException problem) {
            return refusal(ServedDesktop.failureOf(problem));
        }
    }

    private Map<String, ?> run(String command, CuaParams params, Deadline deadline) {
        Desktop desktop = served.desktop(deadline);
        Rect screen = Display.main(desktop.screen().displays(deadline)).bounds();
        return switch (command) {
            case "version" -> served.version(deadline);
            case "get_screen_size" -> Map.of("size", screen.size());
            case "get_cursor_position" ->
                Map.of("position", desktop.input().pointer(deadline).minus(screen.origin()));
            case "copy_to_clipboard" ->
                Map.of("content", desktop.clipboard().read(deadline).orElse(""));
            case "screenshot" -> {
                ImageFormat format =
                        params.text("format", "png").matches("(?i)jpe?g") ? ImageFormat.JPEG : ImageFormat.PNG;
                var options =
                        new ScreenCapturer.EncodeOptions(format, 0, Math.clamp(params.number("quality", 95), 1, 100));
                served.looked(deadline);
                var image = served.capturer.encode(desktop.screen(), screen, options, deadline);
                String data = Base64.getEncoder().encodeToString(image.picture().bytes());
                yield Map.of("image_data", data, "format", format == ImageFormat.PNG ? "png" : "jpeg");
            }
            default -> {
                Consumer<Deadline> work = input.workFor(command, params, screen.origin());
                yield served.act(deadline, guarded -> {
                    work.accept(guarded);
                    return Map.of();
                });
            }
        };
    }
}
