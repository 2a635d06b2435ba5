package dev.deskhand.agent.continuation;

import dev.deskhand.agent.script.NodeProcessPool;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** One of Copilot's rules. An empty pattern or phrase does not narrow it. */
record CopilotRule(String id, String pattern, String phrase, Optional<String> reply, DocumentNode entry) {
    private static final Map<String, String> USUAL_REPLIES = Map.of(
            "continue", "Continue.",
            "blocked", "You are blocked. Say on what, and end your turn.",
            "done", "The work is done. Give your final output now.");

    /** The usable rules, in their order. */
    static List<CopilotRule> readAll(DocumentNode list, Consumer<DoctorFinding> report) {
        var rules = new LinkedHashMap<String, CopilotRule>();
        for (DocumentNode entry : list.items(report)) {
            entry.expectKeys(List.of("id", "match", "action", "reply"), report);
            entry.at("match").expectKeys(List.of("pattern", "contains"), report);
            String action = entry.at("action").text(report).orElse("");
            var rule = new CopilotRule(
                    entry.at("id").text(report).orElse(""),
                    entry.at("match").at("pattern").text(report).orElse(""),
                    entry.at("match").at("contains").text(report).orElse("").toLowerCase(Locale.ROOT),
                    Optional.ofNullable(USUAL_REPLIES.get(action))
                            .map(entry.at("reply").text(report)::orElse),
                    entry);
            if (rule.id().isEmpty() || rules.containsKey(rule.id())) {
                report.accept(
                        entry.broken("the rule is dropped: its id is missing or taken", "give it an id of its own"));
            } else if (rule.pattern().isEmpty() && rule.phrase().isEmpty()) {
                report.accept(
                        entry.broken("the rule is dropped: it matches nothing", "add match.pattern or match.contains"));
            } else if (rule.reply().isEmpty() && !action.equals("skip")) {
                report.accept(entry.at("action")
                        .broken("the rule is dropped: its action is unknown", "write continue, skip, blocked or done"));
            } else {
                rules.put(rule.id(), rule);
            }
        }
        return List.copyOf(rules.values());
    }

    void check(NodeProcessPool scripts, Caller caller, Consumer<DoctorFinding> report) {
        try {
            var _ = pattern.isEmpty() || scripts.matches(caller, pattern, "");
        } catch (Failure failure) {
            report.accept(
                    entry.at("match").at("pattern").broken(failure.reason(), "write a JavaScript regular expression"));
        }
    }

    /** Empty if it cannot be told, because the pattern ran out of time or there is no Node to run it. */
    Optional<Boolean> matches(String text, NodeProcessPool scripts, Caller caller) {
        try {
            return Optional.of(text.toLowerCase(Locale.ROOT).contains(phrase)
                    && (pattern.isEmpty() || scripts.matches(caller, pattern, text)));
        } catch (Failure failure) {
            LoggerFactory.getLogger(CopilotRule.class)
                    .warn("The pattern of the rule {} failed: {}", id, failure.reason());
            return failure.code() == Code.SCRIPT_ERROR ? Optional.of(false) : Optional.empty();
        }
    }
}
