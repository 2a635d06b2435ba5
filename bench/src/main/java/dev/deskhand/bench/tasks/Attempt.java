package dev.deskhand.bench.tasks;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.testkit.Arguments;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.Reply;
import dev.deskhand.testkit.Scratch;
import java.awt.image.BufferedImage;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** One run of a script. It counts each call, and lets the script name only what the last reply showed. */
final class Attempt implements AutoCloseable {
    private final Scratch scratch;
    private final Environment environment;
    private final Map<Contender, McpProcess> servers = new LinkedHashMap<>();
    private final StringBuilder transcript = new StringBuilder();
    private Cost cost = Cost.NOTHING;
    private String shown = "";
    private int imageWidth;

    Attempt(Scratch scratch, Environment environment, List<Contender> contenders) {
        this.scratch = scratch;
        this.environment = environment;
        contenders.forEach(contender -> servers.put(contender, contender.start(scratch, environment)));
    }

    /** Makes a call that must succeed; the arguments are as in {@link Arguments#of}. */
    void call(Contender contender, String tool, String arguments, Object... values) {
        JsonNode given = Arguments.of(arguments, values);
        long began = System.nanoTime();
        byte[] answer = Deadline.after(Duration.ofMinutes(2))
                .await(
                        requireNonNull(servers.get(contender))
                                .exchange(
                                        "tools/call",
                                        Json.object().put("name", tool).set("arguments", given)),
                        "waiting for " + contender);
        double millis = (System.nanoTime() - began) / 1e6;
        JsonNode result = Json.MAPPER.readTree(answer).required("result");
        shown = result.path("content")
                .valueStream()
                .filter(block -> block.has("text"))
                .map(block -> block.path("text").asString())
                .collect(Collectors.joining("\n"));
        String asked = tool + Json.write(given);
        transcript.append("> ").append(asked).append('\n').append(shown).append('\n');
        Reply reply = Reply.ofMcp(result);
        long pixels = 0;
        if (!reply.images().isEmpty()) {
            BufferedImage picture = reply.picture();
            imageWidth = picture.getWidth();
            pixels = (long) imageWidth * picture.getHeight();
        }
        cost = cost.plus(new Cost(1, asked.length() + shown.length(), pixels, millis));
        reply.succeeded();
    }

    /** Looks until the reply matches, for a peer that cannot wait. All the time counts, but only the last call. */
    void lookFor(String pattern, Contender contender, String tool, String arguments, Object... values) {
        Cost before = cost;
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> {
                    cost = new Cost(before.calls(), before.characters(), before.pixels(), cost.millis());
                    call(contender, tool, arguments, values);
                    assertThat(shown).containsPattern(pattern);
                });
    }

    /** The first group of the pattern in the last reply. */
    String read(String pattern) {
        Matcher found = Pattern.compile(pattern).matcher(shown);
        assertThat(found.find()).as("the last reply shows %s", pattern).isTrue();
        return found.group(1);
    }

    void sees(String... texts) {
        assertThat(shown).contains(texts);
    }

    /** Where an element is in the last picture. A model would see that, so the look-up is not counted. */
    List<Long> spot(String selector, int screenWidth) {
        assertThat(imageWidth).as("a picture was taken").isPositive();
        JsonNode bounds = servers.computeIfAbsent(Contender.DESKHAND, _ -> McpProcess.deskhand(scratch, environment))
                .ok("computer_find", "{selector: %s, timeout_ms: 10000}", selector)
                .metadata()
                .findValue("bounds");
        double scale = (double) imageWidth / screenWidth;
        return List.of(
                Math.round(scale
                        * (bounds.required("x").asInt() + bounds.required("w").asInt() / 2.0)),
                Math.round(scale
                        * (bounds.required("y").asInt() + bounds.required("h").asInt() / 2.0)));
    }

    Cost cost() {
        return cost;
    }

    String transcript() {
        return transcript.toString();
    }

    @Override
    public void close() {
        servers.forEach(Contender::stop);
    }
}
