package dev.deskhand.iii.judge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.desktop.judge.JudgeDecision;
import dev.deskhand.desktop.judge.JudgeOperation;
import dev.deskhand.desktop.judge.JudgeQuestion;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.iii.ScriptedJudge;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class JudgeEvaluationTest {
    private final JudgeEvaluation evaluation = new JudgeEvaluation(new JudgeQuestion(
            "g",
            "tree",
            false,
            List.of(),
            List.of(),
            Map.of(JudgeOperation.CLICK, Map.of("e1", "button \"A\"", "e2", "button \"B\""))));

    private ObjectNode answers(String choice) {
        JsonNode request = Json.object().set("evaluations", Json.array().add(evaluation.evaluation()));
        return (ObjectNode) ScriptedJudge.reply(request, choice, 0.8).at("/results/step/answers");
    }

    @Test
    void onlyOperationsWithCandidatesAreOffered() {
        JsonNode questions = evaluation.evaluation().path("questions");
        assertThat(questions.propertyNames()).containsExactly("operation", "complete", "click_target");
        assertThat(questions.at("/operation/criteria").propertyNames())
                .containsExactly("CLICK", "WAIT", "DONE", "BLOCKED");
    }

    @Test
    void theLowerConfidenceCounts() {
        ObjectNode answers = answers("CLICK button \"B\"");
        answers.withObjectProperty("click_target").put("confidence", 0.5);
        assertThat(evaluation.decision(answers)).isEqualTo(new JudgeDecision(JudgeOperation.CLICK, "e2", 0.9, 0.5, ""));
    }

    @Test
    void aDoneThatIsNotCompleteGivesWayToTheRunnerUp() {
        ObjectNode answers = answers("DONE");
        answers.withObjectProperty("complete").put("noul", 0.49);
        answers.withObjectProperty("operation")
                .set("probabilities", TestArguments.of("{DONE: 0.5, WAIT: 0.375, CLICK: 0.125, BLOCKED: 0}"));
        assertThat(evaluation.decision(answers)).isEqualTo(new JudgeDecision(JudgeOperation.WAIT, "", 0.75, 0.625, ""));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{choice: 'e3'}",
                "{choice: 'e1'}",
                "{confidence: 1.1}",
                "{confidence: '1'}",
                "{probabilities: {e2: 1}}",
                "{probabilities: {e1: 0, e2: 1, e3: 0}}",
                "{probabilities: {e1: 0.2, e2: 0.9}}",
                "{probabilities: {e1: -0.1, e2: 1.1}}",
                "{probabilities: []}"
            })
    void anAnswerThatBreaksARuleIsRefused(String change) {
        ObjectNode answers = answers("CLICK button \"B\"");
        answers.withObjectProperty("click_target").setAll((ObjectNode) TestArguments.of(change));
        assertThatThrownBy(() -> evaluation.decision(answers))
                .isInstanceOf(Failure.class)
                .hasMessageContaining("invalid");
    }
}
