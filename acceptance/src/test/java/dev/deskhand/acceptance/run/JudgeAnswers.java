package dev.deskhand.acceptance.run;

import dev.deskhand.testkit.ScriptedModel.Step;
import dev.deskhand.testkit.TestArguments;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a scripted model says as the judge of a goal run. */
public final class JudgeAnswers {
    private JudgeAnswers() {}

    /** A confident step for each choice, written as for {@link #answer}. */
    public static Step[] choosing(String... choices) {
        return Stream.of(choices)
                .map(choice -> saying(prompt -> answer(prompt, choice, 0.9)))
                .toArray(Step[]::new);
    }

    static Step saying(UnaryOperator<String> toPrompt) {
        return request -> new Step.Say(toPrompt.apply(
                request.body().path("messages").findValuesAsString("content").getLast()));
    }

    /** The answer that picks an operation and, after it, the start of a line of the tree. */
    static String answer(String prompt, String choice, double confidence) {
        String[] parts = choice.split(" ", 2);
        Matcher line = Pattern.compile("\\[ref=(\\w+)] " + Pattern.quote(parts[parts.length - 1]))
                .matcher(prompt);
        return "```json\n"
                + TestArguments.of(
                        "{operation: %s, target: %s, confidence: %s, complete: 0.9}",
                        parts[0], line.find() ? line.group(1) : "", confidence)
                + "\n```";
    }
}
