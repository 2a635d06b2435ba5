package dev.deskhand.desktop.judge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.failure.Failure;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ModelJudgeTest {
    private static final String ANSWER =
            "{\"operation\": \"click\", \"target\": \"e1\", \"confidence\": 0.7, \"complete\": 0.2}";

    private final JudgeQuestion question = new JudgeQuestion(
            "g", "tree", false, List.of(), List.of(), Map.of(JudgeOperation.CLICK, Map.of("e1", "button")));

    @Test
    void anAnswerIsFoundAmongThoughtsAndFences() {
        assertThat(ModelJudge.read("<think>{hm}</think>```json\n" + ANSWER + "\n```", question))
                .isEqualTo(new JudgeDecision(JudgeOperation.CLICK, "e1", 0.7, 0.7, ""));
    }

    @Test
    void aDoneThatTheModelItselfDoubtsIsNoSuccess() {
        assertThat(ModelJudge.read(ANSWER.replace("click", "DONE"), question).operation())
                .isEqualTo(JudgeOperation.BLOCKED);
    }

    @Test
    void aMakersKeyGoesToThatMakerAlone() {
        assertThat(new JudgeSettings(JudgeSettings.Api.OPENAI, "m", null, null).keyVariable())
                .contains("OPENAI_API_KEY");
        assertThat(new JudgeSettings(JudgeSettings.Api.OPENAI, "m", "http://127.0.0.1:1/v1", null).keyVariable())
                .isEmpty();
    }

    @Property(seed = "8", tries = 500)
    void whateverItSaysGivesAnOfferedChoiceOrAFailure(@ForAll int place, @ForAll char edit) {
        int at = Math.floorMod(place, ANSWER.length());
        try {
            JudgeDecision decision =
                    ModelJudge.read(ANSWER.substring(0, at) + edit + ANSWER.substring(at + 1), question);
            assertThat(decision.target()).isEqualTo("e1");
            assertThat(decision.confidence()).isBetween(0.0, 1.0);
        } catch (Failure failure) {
            assertThat(failure.reason()).startsWith("the judge's answer is invalid");
        }
    }
}
