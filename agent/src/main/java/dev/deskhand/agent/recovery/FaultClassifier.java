package dev.deskhand.agent.recovery;

import dev.deskhand.agent.extension.Category;
import dev.deskhand.agent.extension.ErrorPattern;
import dev.deskhand.agent.extension.Fault;
import dev.deskhand.agent.host.HostPayload;
import dev.deskhand.core.caller.Caller;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** Tells what kind of failure an error or a tool's output is. */
public record FaultClassifier(List<ErrorPattern> extra, Caller caller) {
    public static final PhraseMatcher UNPAIRED =
            new PhraseMatcher("tool_use…without…tool_result|tool_result…without…tool_use"
                    + "|unmatched tool|tool call…not found|missing tool result|tool…mismatch|expected tool…call"
                    + "|unexpected tool result");

    private static final PhraseMatcher OVERFLOW =
            new PhraseMatcher("context length|context window|token limit|maximum…token"
                    + "|too many tokens|input too long|prompt too long|max…context|request too large|exceeded…length"
                    + "|capacity…exceeded|prompt is too long|context_length|context_window|contextoverflow");

    private static final String UNKNOWN = "unknown";

    private record Row(Category category, String type, PhraseMatcher phrases) {
        Row(Category category, String type, String phrases) {
            this(category, type, new PhraseMatcher(phrases));
        }
    }

    private static final List<Row> ROWS = List.of(
            new Row(Category.SESSION_ERROR, "timeout", "timeout|timed out|deadline exceeded|etimedout"),
            new Row(Category.SESSION_ERROR, "unavailable_tool", "tool…not found|unknown tool|unavailable tool"),
            new Row(
                    Category.CONTEXT_WINDOW,
                    "token_limit",
                    "context_length|maximum context length|reduce the length|too many tokens|token limit"
                            + "|context window|maximum_tokens"),
            new Row(Category.EDIT_ERROR, "oldstring_not_found", "oldstring not found|could not find"),
            new Row(Category.EDIT_ERROR, "multiple_matches", "oldstring found multiple times|multiple matches"),
            new Row(Category.EDIT_ERROR, "same_content", "oldstring and newstring must be different"),
            new Row(
                    Category.JSON_ERROR,
                    "json_parse",
                    "unexpected token|unexpected end of json|json parse error|invalid json|expected property name"
                            + "|unterminated string|trailing comma|unescaped…quote"));

    /** A failure whose category is known, so that patterns only choose its type. */
    public Fault of(Category category, HostPayload raw) {
        String message = raw.text();
        String type = builtInType(category, raw, message)
                .or(() -> extras(raw)
                        .filter(fault -> fault.category() == category)
                        .map(Fault::type)
                        .findFirst())
                .orElse(UNKNOWN);
        return new Fault(category, type, message, raw.json(), System.currentTimeMillis());
    }

    /** A model's error, as the first of the categories that it fits and that has a chain. */
    public Fault ofModel(HostPayload error, Predicate<Category> hasChain) {
        String all = error.wholeText();
        if (OVERFLOW.foundIn(all)) {
            return of(Category.CONTEXT_WINDOW, error);
        } else if (hasChain.test(Category.TOOL_PAIR) && UNPAIRED.foundIn(all)) {
            return of(Category.TOOL_PAIR, error);
        }
        return recognised(error)
                .filter(fault -> hasChain.test(fault.category()))
                .orElseGet(() -> of(Category.SESSION_ERROR, error));
    }

    /** What the users' own patterns make of it. */
    public Optional<Fault> recognised(HostPayload raw) {
        return extras(raw).findFirst();
    }

    private Stream<Fault> extras(HostPayload raw) {
        return extra.stream().flatMap(pattern -> {
            try {
                return pattern.match(raw.json(), caller).stream();
            } catch (RuntimeException e) {
                LoggerFactory.getLogger(FaultClassifier.class).warn("A recovery pattern failed: {}", e.getMessage());
                return Stream.empty();
            }
        });
    }

    private static Optional<String> builtInType(Category category, HostPayload raw, String message) {
        if (category == Category.EMPTY_RESPONSE) {
            return Optional.of("empty_output");
        } else if (category == Category.SESSION_ERROR && raw.isApiError()) {
            return Optional.of("api_error");
        }
        return ROWS.stream()
                .filter(row -> row.category() == category && row.phrases().foundIn(message))
                .map(Row::type)
                .findFirst();
    }
}
