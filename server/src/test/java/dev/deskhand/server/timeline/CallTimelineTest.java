package dev.deskhand.server.timeline;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.core.tool.ToolFamily;
import dev.deskhand.core.toolbox.Toolbox;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.ToolClient;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CallTimelineTest {
    record Entered(@Arg(verbatim = true) String value) {}

    record Fill(
            @Arg(verbatim = true) @Nullable String text,
            @Arg(verbatim = true) @Nullable List<String> keys,
            @Arg @Nullable List<Entered> fields,
            @Arg @Nullable String label) {}

    record Look(@Arg(min = 0, orElse = "0") int bytes) {}

    private static final class Echoes implements ToolFamily {
        @Override
        public String name() {
            return "echo";
        }

        @Override
        public List<Tool<?>> tools() {
            return List.of(
                    Tool.of("echo_fill", Tool.Effect.CHANGES, "Fills.", Fill.class, (fill, _) -> Result.of("" + fill)),
                    Tool.of(
                            "echo_look",
                            Tool.Effect.READS,
                            "Looks.",
                            Look.class,
                            (look, _) -> Result.of("One field:\ntextbox value=hunter2")
                                    .with(new Result.Image("image/png", new byte[look.bytes()]))));
        }
    }

    private final ScratchUser scratch = new ScratchUser();
    private final CallTimeline timeline = new CallTimeline();
    private final Toolbox toolbox = new Toolbox(List.of(new Echoes()), List.of(timeline));
    private final ToolClient client = ToolClient.of(toolbox.connect(scratch.caller("agent")));

    @AfterEach
    void close() {
        toolbox.close();
        scratch.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{text: 'hunter2'}",
                "{keys: ['hunter2']}",
                "{keys: 'hunter2'}",
                "{fields: [{value: 'hunter2'}]}",
                "{fields: '[{\"value\": \"hunter2\"}]'}",
                "{label: 'https://me:hunter2@example.test/'}",
                "{txt: 'hunter2'}",
                "{hunter2: 1}",
                "{label: {text: 'hunter2'}}"
            })
    void typedTextIsNeverKeptHoweverItArrives(String arguments) {
        var _ = client.call("echo_fill", arguments);
        assertThat(Json.write(timeline.since(0))).contains("echo_fill").doesNotContain("hunter2");
    }

    @Test
    void plainArgumentsAndTheFirstLineOfTheResultAreKept() {
        client.ok("echo_look", "{bytes: 3}");
        TimelineEntry entry = timeline.since(0).entries().getFirst();
        assertThat(entry.arguments()).containsExactly(Map.entry("bytes", "3"));
        assertThat(requireNonNull(entry.outcome()).text()).isEqualTo("One field:");
        assertThat(timeline.image(entry.id()).orElseThrow().data()).hasSize(3);
    }

    @Test
    void aReaderGetsOnlyWhatChangedSinceItsVersion() {
        client.ok("echo_look", "{}");
        long seen = timeline.since(0).version();
        client.ok("echo_fill", "{}");
        assertThat(timeline.since(seen).entries())
                .extracting(TimelineEntry::tool)
                .containsExactly("echo_fill");
    }

    @Test
    void oldCallsAndOldImagesMakeRoom() {
        for (int i = 0; i < CallTimeline.MAX_ENTRIES + 20; i++) {
            client.ok("echo_look", "{bytes: %s}", CallTimeline.MAX_IMAGE_BYTES / 64);
        }
        List<TimelineEntry> entries = timeline.since(0).entries();
        assertThat(entries).hasSize(CallTimeline.MAX_ENTRIES);
        assertThat(entries.stream().filter(entry -> timeline.image(entry.id()).isPresent()))
                .containsExactlyElementsOf(entries.subList(entries.size() - 64, entries.size()));
    }
}
