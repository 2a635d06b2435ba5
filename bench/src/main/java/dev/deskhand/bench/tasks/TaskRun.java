package dev.deskhand.bench.tasks;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.ToolReply;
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
final class TaskRun implements AutoCloseable {
    private final ScratchUser scratch;
    private final Environment environment;
    private final Map<TaskProduct, McpProcess> servers = new LinkedHashMap<>();
    private final StringBuilder transcript = new StringBuilder();
    private TaskCost cost = TaskCost.NOTHING;
    private String shown = "";
    private int imageWidth;

    TaskRun(ScratchUser scratch, Environment environment, List<TaskProduct> contenders) {
        this.scratch = scratch;
        this.environment = environment;
        contenders.forEach(contender -> servers.put(contender, contender.start(scratch, environment)));
    }

    /** Makes a call that must succeed; the arguments are as in {@link TestArguments#of}. */
    void call(TaskProduct contender, String tool, String arguments, Object... values) {
        JsonNode given = TestArguments.of(arguments, values);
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
        ToolReply reply = ToolReply.ofMcp(result);
        long pixels = 0;
        if (!reply.images().isEmpty()) {
            BufferedImage picture = reply.picture();
            imageWidth = picture.getWidth();
            pixels = (long) imageWidth * picture.getHeight();
        }
        cost = cost.plus(new TaskCost(1, asked.length() + shown.length(), pixels, millis));
        reply.succeeded();
    }

    /** Looks until the reply matches, for a peer that cannot wait. All the time counts, but only the last call. */
    void lookFor(String pattern, TaskProduct contender, String tool, String arguments, Object... values) {
        TaskCost before = cost;
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> {
                    cost = new TaskCost(before.calls(), before.characters(), before.pixels(), cost.millis());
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
        JsonNode bounds = servers.computeIfAbsent(TaskProduct.DESKHAND, _ -> McpProcess.deskhand(scratch, environment))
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

    TaskCost cost() {
        return cost;
    }

    String transcript() {
        return transcript.toString();
    }

    @Override
    public void close() {
        servers.forEach(TaskProduct::stop);
    }
}
