package dev.deskhand.iii.judge;

import dev.deskhand.core.json.Json;
import dev.deskhand.desktop.judge.JudgeDecision;
import dev.deskhand.desktop.judge.JudgeOperation;
import dev.deskhand.desktop.judge.JudgeQuestion;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A step's question as the questions of {@code judge::evaluate}, and its answers as a decision. */
record JudgeEvaluation(JudgeQuestion asked) {
    static final String ID = "step";

    private static final double SUM_SLACK = 0.02;
    private static final double TIE_SLACK = 1e-6;

    private record Choice(String key, double confidence, Map<String, Double> probabilities) {
        double probability() {
            return probabilities.getOrDefault(key, 0.0);
        }

        /** The choice as it would have been had the winner not been on offer. */
        Choice runnerUp() {
            var rest = new LinkedHashMap<>(probabilities);
            rest.remove(key);
            double sum = sumOf(rest);
            rest.replaceAll((_, share) -> sum > 0 ? share / sum : 1.0 / rest.size());
            var best = Collections.max(rest.entrySet(), Map.Entry.comparingByValue());
            return new Choice(best.getKey(), (rest.size() * best.getValue() - 1) / (rest.size() - 1), rest);
        }
    }

    ObjectNode evaluation() {
        ObjectNode evaluation = Json.object().put("id", ID).set("state", asked.state());
        ObjectNode questions = evaluation.putObject("questions");
        ObjectNode operations = ask(questions, "operation", "choice", "Which operation comes next?")
                .putObject("criteria");
        ask(questions, "complete", "noul", "Does the tree show that the goal is reached?");
        for (JudgeOperation operation : asked.operations()) {
            operations.put(operation.name(), operation.meaning());
            if (asked.targetsOf(operation).size() > 1) {
                String question = "If the operation is " + operation + ", on which element?";
                ask(questions, targetQuestion(operation), "choice", question)
                        .set("criteria", Json.tree(asked.targetsOf(operation)));
            }
        }
        return evaluation;
    }

    JudgeDecision decision(JsonNode answers) {
        List<String> operations =
                asked.operations().stream().map(JudgeOperation::name).toList();
        Choice chosen = choice(answers, "operation", operations);
        if (chosen.key.equals(JudgeOperation.DONE.name())
                && JudgeDecision.share(answers.at("/complete/noul"), "complete") < JudgeDecision.COMPLETE) {
            chosen = chosen.runnerUp();
        }
        JudgeOperation operation = JudgeOperation.valueOf(chosen.key);
        List<String> refs = List.copyOf(asked.targetsOf(operation).keySet());
        if (refs.isEmpty()) {
            return new JudgeDecision(operation, "", chosen.probability(), chosen.confidence, "");
        } else if (refs.size() == 1) {
            return new JudgeDecision(operation, refs.getFirst(), 1.0, chosen.confidence, "");
        }
        Choice target = choice(answers, targetQuestion(operation), refs);
        return new JudgeDecision(
                operation, target.key, target.probability(), Math.min(chosen.confidence, target.confidence), "");
    }

    private ObjectNode ask(ObjectNode questions, String id, String type, String question) {
        return questions
                .putObject(id)
                .put("type", type)
                .put("instructions", "Goal: " + asked.goal() + "\n" + question + " " + JudgeQuestion.GUIDANCE);
    }

    private static double sumOf(Map<String, Double> shares) {
        return shares.values().stream().mapToDouble(Double::doubleValue).sum();
    }

    private static String targetQuestion(JudgeOperation operation) {
        return operation.name().toLowerCase(Locale.ROOT) + "_target";
    }

    private static Choice choice(JsonNode answers, String question, List<String> offered) {
        JsonNode answer = answers.path(question);
        if (!Set.copyOf(answer.path("probabilities").propertyNames()).equals(Set.copyOf(offered))) {
            throw JudgeDecision.invalid(question + " lacks probabilities for exactly what was offered");
        }
        var probabilities = new LinkedHashMap<String, Double>();
        offered.forEach(key -> probabilities.put(
                key, JudgeDecision.share(answer.path("probabilities").path(key), "a probability of " + question)));
        var choice = new Choice(
                answer.path("choice").asString(""),
                JudgeDecision.share(answer.path("confidence"), "the confidence of " + question),
                probabilities);
        if (Math.abs(sumOf(probabilities) - 1) > SUM_SLACK) {
            throw JudgeDecision.invalid("the probabilities of " + question + " do not add up to 1");
        } else if (!offered.contains(choice.key)
                || choice.probability() < Collections.max(probabilities.values()) - TIE_SLACK) {
            throw JudgeDecision.invalid("the choice of " + question + " is not its most probable one");
        }
        return choice;
    }
}
