package dev.deskhand.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.ClassResources;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Checks a snapshot against what the active page paints, by a script that shares nothing with the product's. */
public final class VisibleContent {
    private static final String SCRIPT = ClassResources.text(VisibleContent.class, "visible-content.js");

    private VisibleContent() {}

    /** The visible words that the snapshot lacks, and the visible controls that have no line with a ref in it. */
    public static List<String> missingFrom(String snapshot, ToolClient browser) {
        String answer = browser.ok("browse_eval", "{expression: %s}", SCRIPT).text();
        JsonNode painted = Json.parse(answer.substring(answer.indexOf('{')));
        assertThat(painted.path("words")).isNotEmpty();
        var missing = new ArrayList<String>();
        painted.path("words")
                .valueStream()
                .map(JsonNode::asString)
                .filter(word -> !snapshot.contains(word))
                .forEach(word -> missing.add("the word " + word));
        var unclaimed = new ArrayList<>(
                snapshot.lines().filter(line -> line.contains("[ref=")).toList());
        List<String> namedFirst = painted.path("controls")
                .valueStream()
                .map(JsonNode::asString)
                .sorted((one, other) -> other.length() - one.length())
                .toList();
        for (String name : namedFirst) {
            Optional<String> line =
                    unclaimed.stream().filter(one -> one.contains(name)).findFirst();
            line.ifPresentOrElse(unclaimed::remove, () -> missing.add("the control " + name));
        }
        return missing;
    }
}
