package dev.deskhand.flows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.ToolFilter;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.BatchObservation;
import dev.deskhand.core.tool.CallOrdering;
import dev.deskhand.core.tool.Interceptor;
import dev.deskhand.core.tool.ObserveMode;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.core.tool.ToolFamily;
import dev.deskhand.core.toolbox.Toolbox;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.testkit.ToolReply;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class BatchFamilyTest {
    record Note(@Arg String text, @Arg @Nullable ObserveMode observe) {}

    /** Tells of the notes that were added since it began. */
    private final class NoteObserver implements BatchObservation.Observer {
        private final int before = ran.size();

        @Override
        public String subject() {
            return "Notes";
        }

        @Override
        public Result changes(Deadline deadline) {
            return Result.of("Saw " + ran.subList(before, ran.size()));
        }

        @Override
        public Result screenshot(Deadline deadline) {
            throw new Failure(Code.NOT_SUPPORTED, "notes have no picture", "read them");
        }
    }

    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    private final List<String> ran = new CopyOnWriteArrayList<>();
    private final List<String> intercepted = new CopyOnWriteArrayList<>();

    private final ToolFamily notes = new ToolFamily() {
        @Override
        public String name() {
            return "note";
        }

        @Override
        public List<Tool<?>> tools() {
            return List.of(Tool.of("note_add", Tool.Effect.ADDS, "", Note.class, (note, call) -> {
                        if (note.text().equals("bad")) {
                            throw new Failure(Code.FOCUS_REFUSED, "it would not", "look");
                        }
                        call.deadline().sleep(Duration.ofMillis(note.text().equals("slow") ? 200 : 0), "noting");
                        return BatchObservation.around(call, note.observe(), call.deadline(), observed -> {
                            if (!note.text().equals("unseen")) {
                                var _ = observed.observation()
                                        .watch("notes", NoteObserver.class, _ -> new NoteObserver());
                            }
                            ran.add(note.text());
                            return Result.of("Noted.")
                                    .with(new Result.Image(
                                            "image/png", note.text().getBytes(UTF_8)));
                        });
                    })
                    .in(CallOrdering.holding("notes")));
        }
    };

    private ToolClient client(String filter) {
        Interceptor noting = (call, chain) -> {
            intercepted.add(call.tool().name());
            return chain.proceed(call);
        };
        return ToolClient.of(new Toolbox(List.of(notes, new BatchFamily()), List.of(noting))
                .connect(scratch.caller("a").limitedTo(ToolFilter.parse(filter))));
    }

    private static List<Object> steps(String... texts) {
        return Stream.of(texts)
                .<Object>map(text -> Map.of("tool", "note_add", "args", Map.of("text", text)))
                .toList();
    }

    @Test
    void whenTheThirdOfFiveStepsFailsTheRestAreSkippedAndTheReplySaysSo() {
        ToolReply reply = client("")
                .call("batch", "{steps: %s}", steps("1", "2", "bad", "4", "5"))
                .failedWith("focus_refused");
        assertThat(ran).containsExactly("1", "2");
        assertThat(reply.text())
                .contains(
                        "step 3 of 5",
                        "2. Noted.",
                        "3. note_add: Error: focus_refused",
                        "4. note_add: skipped",
                        "5. note_add: skipped");
        assertThat(reply.metadata().path("steps").findValuesAsString("status"))
                .containsExactly("ok", "ok", "failed", "skipped", "skipped");
    }

    @Test
    void aBatchReportsOnceWhatAllItsStepsDidEvenIfOneFailed() {
        var reply = client("").call("batch", "{steps: %s, observe: 'changes'}", steps("1", "2", "bad", "4"));

        assertThat(reply.failedWith("focus_refused").text())
                .containsOnlyOnce("Saw")
                .endsWith("Saw [1, 2]");
    }

    @Test
    void aStepThatObservesForItselfIsStillPartOfWhatItsBatchReports() {
        var reply = client("")
                .ok(
                        "batch",
                        "{steps: [%s, {tool: 'note_add', args: {text: '2', observe: 'changes'}}], observe: 'changes'}",
                        steps("1").getFirst());

        assertThat(reply.text()).isEqualTo("1. Noted.\n2. Noted.\nSaw [2]\nSaw [1, 2]");
    }

    @Test
    void whatCouldNotBeObservedIsSaidAndFailsNothing() {
        var client = client("");

        assertThat(client.ok("batch", "{steps: %s, observe: 'screenshot'}", steps("1"))
                        .text())
                .endsWith("[not observed: notes have no picture; read them]");
        assertThat(client.ok("batch", "{steps: %s, observe: 'changes'}", steps("unseen"))
                        .text())
                .endsWith("[not observed: no step acted on a desktop or a page]");
    }

    @Test
    void everyStepPassesTheInterceptorsAndItsImagesComeBackInOrder() {
        ToolReply reply = client("").ok("batch", "{steps: %s}", steps("1", "2"));
        assertThat(intercepted).containsExactly("batch", "note_add", "note_add");
        assertThat(reply.images())
                .extracting(image -> new String(image.data(), UTF_8))
                .containsExactly("1", "2");
    }

    @Test
    void aToolThatTheFilterLeavesOutCannotBeReachedAsAStep() {
        client("batch").call("batch", "{steps: %s}", steps("1")).failedWith("policy_denied");
        assertThat(ran).isEmpty();
    }

    @Test
    void aCallSentBehindABatchDoesNotSlipBetweenItsSteps() {
        ToolClient client = client("");
        var batch = client.begin("batch", "{steps: %s}", steps("slow", "2"));
        client.ok("note_add", "{text: '3'}");
        batch.join().succeeded();
        assertThat(ran).containsExactly("slow", "2", "3");
    }

    @Test
    void aBatchInABatchIsRefusedBeforeAnythingRuns() {
        client("")
                .call("batch", "{steps: [%s, {tool: 'batch'}]}", steps("1").getFirst())
                .failedWith("invalid_arguments");
        assertThat(ran).isEmpty();
    }
}
