package dev.deskhand.agent.continuation;

import static java.util.Objects.requireNonNullElse;

import dev.deskhand.agent.script.NodeProcessPool;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One of Copilot's rules. An empty pattern or phrase does not narrow it. */
record CopilotRule(String id, String pattern, String phrase, Optional<String> reply, DocumentNode entry) {
    enum Action {
        CONTINUE("Continue."),
        SKIP(null),
        BLOCKED("You are blocked. Say on what, and end your turn."),
        DONE("The work is done. Give your final output now.");

        private final @Nullable String usualReply;

        Action(@Nullable String usualReply) {
            this.usualReply = usualReply;
        }
    }

    record Match(
            @Arg(verbatim = true) @Nullable String pattern,
            @Arg(verbatim = true) @Nullable String contains) {}

    record Settings(
            @Arg String id,
            @Arg Match match,
            @Arg Action action,
            @Arg(min = 0) @Nullable String reply) {}

    private CopilotRule(Settings given, DocumentNode entry) {
        this(
                given.id(),
                requireNonNullElse(given.match().pattern(), ""),
                requireNonNullElse(given.match().contains(), "").toLowerCase(Locale.ROOT),
                Optional.ofNullable(given.action().usualReply).map(usual -> requireNonNullElse(given.reply(), usual)),
                entry);
    }

    /** The usable rules, in their order. */
    static List<CopilotRule> readAll(DocumentNode list, Consumer<DoctorFinding> report) {
        var rules = new LinkedHashMap<String, CopilotRule>();
        for (DocumentNode entry : list.items(report)) {
            entry.bind(Settings.class, report)
                    .map(given -> new CopilotRule(given, entry))
                    .ifPresent(rule -> {
                        if (rule.pattern().isBlank() && rule.phrase().isBlank()) {
                            report.accept(entry.broken(
                                    "the rule is dropped: it matches nothing", "add match.pattern or match.contains"));
                        } else if (rules.putIfAbsent(rule.id(), rule) != null) {
                            report.accept(
                                    entry.broken("the rule is dropped: its id is taken", "give it an id of its own"));
                        }
                    });
        }
        return List.copyOf(rules.values());
    }

    void check(NodeProcessPool node, Caller caller, Consumer<DoctorFinding> report) {
        try {
            var _ = pattern.isEmpty() || node.matches(caller, pattern, "");
        } catch (Failure failure) {
            report.accept(
                    entry.at("match").at("pattern").broken(failure.reason(), "write a JavaScript regular expression"));
        }
    }

    /** Empty if it cannot be told, because the pattern ran out of time or there is no Node to run it. */
    Optional<Boolean> matches(String text, NodeProcessPool node, Caller caller) {
        try {
            return Optional.of(text.toLowerCase(Locale.ROOT).contains(phrase)
                    && (pattern.isEmpty() || node.matches(caller, pattern, text)));
        } catch (Failure failure) {
            LoggerFactory.getLogger(CopilotRule.class)
                    .warn("The pattern of the rule {} failed: {}", id, failure.reason());
            return failure.code() == Code.SCRIPT_ERROR ? Optional.of(false) : Optional.empty();
        }
    }
}
