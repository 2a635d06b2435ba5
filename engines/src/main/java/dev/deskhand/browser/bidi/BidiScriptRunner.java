package dev.deskhand.browser.bidi;

import dev.deskhand.browser.bidi.BidiCommand.World;
import dev.deskhand.browser.engine.PageScripts;
import dev.deskhand.browser.engine.ScriptResult;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Runs a user's script as a console would: with top-level await, and free to declare a name again. */
record BidiScriptRunner(BidiConnection connection, String context) {
    private static final Pattern STATEMENT_END = Pattern.compile("[;}\n]");

    /** Firefox reports a rejection that it has no stack for as a fault of its own, in these words. */
    private static final String STACKLESS = "unable to build exceptionDetails for exception: ";

    private static final int MOST_SPLITS = 30;

    ScriptResult run(String source, Deadline deadline) {
        JsonNode answer;
        try {
            answer = connection.call(
                    BidiCommand.evaluate(context, World.PAGE, wrap(source, deadline))
                            .asUser(),
                    deadline);
        } catch (Failure failure) {
            int at = failure.reason().indexOf(STACKLESS);
            if (at < 0) {
                throw failure;
            }
            return new ScriptResult(true, "object", failure.reason().substring(at + STACKLESS.length()));
        }
        boolean threw = answer.has("exceptionDetails");
        JsonNode value = threw ? answer.at("/exceptionDetails/exception") : answer.path("result");
        if (!value.has("handle")) {
            return new ScriptResult(threw, value.path("type").asString(""), BidiValues.textOf(value));
        }
        String handle = value.path("handle").asString();
        String describe = "async value => JSON.stringify(await " + PageScripts.OUTCOME
                + (threw ? "(() => { throw value; }))" : "(() => value))");
        try {
            var command = BidiCommand.callFunction(context, World.PAGE, describe, List.of(Map.of("handle", handle)));
            return ScriptResult.of(Json.parse(BidiDocument.resultOf(connection.call(command.asUser(), deadline))
                    .path("value")
                    .asString()));
        } finally {
            connection.tell(BidiCommand.disown(context, handle));
        }
    }

    /** A block gives the value of its last statement. With await it takes a function, whose return Firefox's parser places. */
    private String wrap(String source, Deadline deadline) {
        String block = "{" + source + "\n}";
        if (!source.contains("await") || parses("() => " + block, deadline)) {
            return block;
        }
        String body = source.strip().replaceFirst(";+$", "");
        List<Integer> ends =
                STATEMENT_END.matcher(body).results().map(MatchResult::end).toList();
        return Stream.concat(Stream.of(0), ends.subList(Math.max(0, ends.size() - MOST_SPLITS), ends.size()).stream())
                .map(at -> "async () => {" + body.substring(0, at) + "\n;return (" + body.substring(at) + "\n);}")
                .filter(function -> parses(function, deadline))
                .findFirst()
                .map(function -> "(" + function + ")()")
                .orElse("(async () => " + block + ")()");
    }

    private boolean parses(String function, Deadline deadline) {
        return !connection
                .call(BidiCommand.evaluate(context, World.OURS, "void (" + function + ")"), deadline)
                .has("exceptionDetails");
    }
}
