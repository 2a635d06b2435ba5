package dev.deskhand.iii.sandbox;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.iii.bus.BusClient;
import dev.deskhand.iii.bus.BusError;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One guest of the sandbox service, and the programs that are run in it. */
final class BusGuest {
    /** In Base64 this stays under the service's 1 MiB of output. */
    static final int PART_BYTES = 720_000;

    /** The service refuses more. */
    private static final int MOST_AT_ONCE = 4;

    private static final Duration TRAVEL = Duration.ofSeconds(5);
    private static final Pattern GONE = Pattern.compile("\\bS00[24]\\b");

    record Output(String text, String errors) {}

    private final BusClient bus;
    private final String id;
    private final Duration commandLimit;
    private final CompletableFuture<String> ended = new CompletableFuture<>();
    private final Semaphore slots = new Semaphore(MOST_AT_ONCE, true);

    BusGuest(BusClient bus, String id, Duration commandLimit) {
        this.bus = bus;
        this.id = id;
        this.commandLimit = commandLimit;
    }

    String id() {
        return id;
    }

    /** Completes once the service has said that the guest is no more. */
    CompletableFuture<String> ended() {
        return ended;
    }

    /** Runs a script of ours; what varies goes in as its arguments. */
    Output script(String script, List<String> arguments, Deadline deadline) {
        Stream<String> all = Stream.concat(Stream.of("-lc", script, "sh"), arguments.stream());
        return run("sh", all.toList(), deadline);
    }

    /** Runs a program that must succeed. No failure repeats its arguments, which may be typed text. */
    Output run(String program, List<String> arguments, Deadline deadline) {
        while (!slots.tryAcquire()) {
            deadline.sleep(Duration.ofMillis(10), "waiting for the sandbox's other commands");
        }
        try {
            deadline.check("reaching the sandbox");
            Duration limit = deadline.within(commandLimit).remaining();
            ObjectNode request = Json.object()
                    .put("sandbox_id", id)
                    .put("cmd", program)
                    .put("timeout_ms", Math.max(1, limit.toMillis()));
            request.set("args", Json.tree(arguments))
                    .putObject("env")
                    .put("DISPLAY", ":0")
                    .put("LC_ALL", "C.UTF-8");
            var withTravel = Deadline.after(limit.plus(TRAVEL), deadline.cancellation());
            return outputOf(program, bus.call("sandbox::exec", request, withTravel));
        } catch (BusError error) {
            if (GONE.matcher(error.brief()).find()) {
                ended.complete("the sandbox service no longer has its guest");
            }
            throw failure("sandbox::exec", error);
        } finally {
            slots.release();
        }
    }

    void stop() {
        try {
            if (!ended.isDone()) {
                var _ = bus.call("sandbox::stop", Json.object().put("sandbox_id", id), Deadline.after(commandLimit));
            }
        } catch (BusError error) {
            LoggerFactory.getLogger(BusGuest.class).warn("Sandbox {} may still be running: {}", id, error.brief());
        }
    }

    static Failure failure(String function, BusError error) {
        if (error.code().equals(BusError.NO_FUNCTION)) {
            return new Failure(Code.DRIVER_UNAVAILABLE, "no worker serves " + function, "add the iii-sandbox worker");
        }
        return new Failure(
                error.isUndelivered() ? Code.EFFECT_UNKNOWN : Code.SANDBOX_FAILED,
                function + " failed (" + error.brief() + ")",
                "look at the sandbox before repeating it");
    }

    private static Output outputOf(String program, JsonNode reply) {
        String errors =
                Texts.oneLine(Texts.cut(reply.path("stderr").asString("").strip(), 300));
        if (reply.path("timed_out").asBoolean(false)) {
            throw new Failure(
                    Code.EFFECT_UNKNOWN,
                    program + " ran out of time in the sandbox",
                    "look at the screen before repeating it");
        } else if (reply.path("exit_code").asInt(-1) != 0) {
            throw new Failure(
                    Code.SANDBOX_FAILED,
                    program + " failed in the sandbox: " + Texts.quote(errors),
                    "check that the image has Xvfb, xdpyinfo, openbox, xdotool and ImageMagick");
        }
        return new Output(reply.path("stdout").asString(""), errors);
    }
}
