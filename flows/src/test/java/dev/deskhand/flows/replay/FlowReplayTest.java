package dev.deskhand.flows.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.tool.CallOrdering;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.core.tool.ToolFamily;
import dev.deskhand.core.tool.ToolTraits;
import dev.deskhand.core.toolbox.Toolbox;
import dev.deskhand.flows.file.Flow;
import dev.deskhand.flows.file.FlowReader;
import dev.deskhand.testkit.ScratchUser;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** How a replay treats a tool's answers, with a family that only notes its calls. */
class FlowReplayTest {
    private static final String PRESS = "  - computer_act: {selector: a}\n";

    private static final ToolTraits ON_A_DESKTOP = new ToolTraits() {
        @Override
        public Surface surface() {
            return Surface.DESKTOP;
        }

        @Override
        public CallOrdering ordering(JsonNode arguments) {
            return CallOrdering.NONE;
        }

        @Override
        public boolean pausable(JsonNode arguments) {
            return true;
        }

        @Override
        public boolean recorded() {
            return true;
        }

        @Override
        public Replay replay(JsonNode arguments) {
            return Replay.PLAIN;
        }
    };

    record Act(@Arg String selector) {}

    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    private final List<String> calls = new ArrayList<>();
    private final Deque<Failure> failures = new ArrayDeque<>();

    private FlowReplay replay(String steps, Map<String, String> inputs) {
        Tool<Act> act = ON_A_DESKTOP.tool("computer_act", Tool.Effect.CHANGES, "Acts.", Act.class, (asked, _) -> {
            calls.add(asked.selector);
            if (!failures.isEmpty()) {
                throw failures.remove();
            }
            return Result.of("done");
        });
        var family = new ToolFamily() {
            @Override
            public String name() {
                return "computer";
            }

            @Override
            public List<Tool<?>> tools() {
                return List.of(act);
            }
        };
        Flow flow = FlowReader.parse("f.yaml", "version: 1\ninputs: {pin: }\nsteps:\n" + steps);
        return new FlowReplay(
                flow,
                inputs,
                new Toolbox(List.of(family), List.of()).connect(scratch.caller("a")),
                Duration.ofMinutes(1));
    }

    @Test
    void aStepIsTriedAgainOnlyWhileNothingWasSent() {
        failures.add(new Failure(Code.NO_SUCH_APP, "no program", "wait").withSent(Failure.Sent.NOTHING));
        failures.add(new Failure(Code.NOT_ACTIONABLE, "in any words", "wait").withSent(Failure.Sent.NOTHING));
        failures.add(new Failure(Code.NOT_ACTIONABLE, "set_value was sent, but the field refused 4711", "look")
                .withSent(Failure.Sent.SOMETHING));
        FlowReplay.FailedStep failed = replay(PRESS + PRESS.replace(": a", ": b"), Map.of("pin", "4711"))
                .run(_ -> {})
                .orElseThrow();
        assertThat(calls).containsExactly("a", "a", "a");
        assertThat(failed.cause()).isEqualTo("set_value was sent, but the field refused ${pin}; look");
    }

    @Test
    void aFailureThatDoesNotSayWhatWasSentIsNotTriedAgainWhateverItsWords() {
        failures.add(new Failure(Code.NOT_ACTIONABLE, "button is disabled", "wait"));

        assertThat(replay(PRESS, Map.of("pin", "1")).run(_ -> {})).isPresent();
        assertThat(calls).containsExactly("a");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            computer_akt: {selector: a}        | line 5: there is no tool "computer_akt"; the nearest is computer_act
            computer_act: {selectr: a}         | line 5: selectr is not a known name
            check: {gone: true}                | line 5: selector is required
            computer_act: {at: {x: 1, y: 1}}   | line 5: at has neither a selector nor a window
            computer_act: {window: {name: a}}  | line 5: window.name is not a known name
            """)
    void aSlipInALaterStepIsMetBeforeTheFirstRuns(String step, String message) {
        assertThatThrownBy(
                        () -> replay(PRESS + "  - " + step, Map.of("pin", "1")).run(_ -> {}))
                .hasMessageContaining(message);
        assertThat(calls).isEmpty();
    }
}
