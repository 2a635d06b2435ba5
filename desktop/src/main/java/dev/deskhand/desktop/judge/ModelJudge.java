package dev.deskhand.desktop.judge;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.ModelSampler;
import java.time.Duration;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Puts the question to a language model, and takes from its answer nothing but a choice that was offered. */
record ModelJudge(ModelSampler model) implements GoalJudge {
    /** A model's thinking counts against this. */
    private static final int MAX_TOKENS = 16_000;

    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private static final String SYSTEM =
            "You choose the next step towards a goal in one desktop program. " + JudgeQuestion.GUIDANCE
                    + " Answer with one JSON object and nothing else: {\"operation\": one of operations,"
                    + " \"target\": for CLICK and TYPE_TEXT one of that operation's targets,"
                    + " \"confidence\": 0 to 1, \"complete\": 0 to 1 that the goal is already reached,"
                    + " \"reason\": a few words, for BLOCKED only}.";

    @Override
    public JudgeDecision decide(JudgeQuestion question, Deadline deadline) {
        return read(model.complete(SYSTEM, prompt(question), MAX_TOKENS, deadline.within(PATIENCE)), question);
    }

    /** The tree goes last and as it is: inside JSON its quotes would cost tokens, and its lines cannot pass for ours. */
    private static String prompt(JudgeQuestion question) {
        ObjectNode asked = Json.object().put("goal", question.goal()).setAll(question.state());
        asked.remove("tree");
        ObjectNode operations = asked.putObject("operations");
        for (JudgeOperation operation : question.operations()) {
            ObjectNode offer = operations.putObject(operation.name()).put("means", operation.meaning());
            if (operation.hasTarget()) {
                offer.set("targets", Json.tree(question.targetsOf(operation).keySet()));
            }
        }
        return Json.write(asked) + "\n" + question.tree();
    }

    static JudgeDecision read(String text, JudgeQuestion question) {
        JsonNode answer = objectIn(text);
        JudgeOperation operation = question.operations().stream()
                .filter(offered ->
                        offered.name().equalsIgnoreCase(answer.path("operation").asString("")))
                .findFirst()
                .orElseThrow(() -> JudgeDecision.invalid("it names no operation that was offered"));
        String target = operation.hasTarget() ? answer.path("target").asString("") : "";
        if (operation.hasTarget() && !question.targetsOf(operation).containsKey(target)) {
            throw JudgeDecision.invalid("it names no target that was offered for " + operation);
        }
        double confidence = JudgeDecision.share(answer.path("confidence"), "confidence");
        String remark = Texts.cut(answer.path("reason").asString(""), 200);
        if (operation == JudgeOperation.DONE
                && JudgeDecision.share(answer.path("complete"), "complete") < JudgeDecision.COMPLETE) {
            String doubt = "it would stop, but does not hold the goal reached";
            return new JudgeDecision(JudgeOperation.BLOCKED, "", confidence, confidence, doubt);
        }
        return new JudgeDecision(operation, target, confidence, confidence, remark);
    }

    /** Models put fences, and sometimes their thoughts, around what they were asked for. */
    private static JsonNode objectIn(String text) {
        String said = text.substring(text.lastIndexOf("</think>") + 1);
        int start = said.indexOf('{');
        int end = said.lastIndexOf('}');
        try {
            if (start >= 0 && end > start) {
                return Json.parse(said.substring(start, end + 1));
            }
        } catch (JacksonException _) {
            // The same as having none.
        }
        throw JudgeDecision.invalid("it is not one JSON object");
    }
}
