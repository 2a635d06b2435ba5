package dev.deskhand.agent.recovery;

import dev.deskhand.agent.extension.Category;
import dev.deskhand.agent.extension.Strategy;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.failure.DoctorFinding;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The built-in strategies. Where the host cannot do what one needs, the host's failure moves the chain on. */
enum BuiltInStrategy implements Strategy {
    RETRY("max_retries", "backoff_ms", "backoff_factor"),
    REMIND_AND_RETRY("max_retries", "reminder_text"),
    TRUNCATE("max_truncations", "target_ratio", "min_output_size"),
    COMPACT("preserve"),
    SUMMARIZE("model"),
    FALLBACK_MODEL("model"),
    ABORT("message");

    private static final Set<String> NOT_NUMBERS = Set.of("reminder_text", "preserve", "model", "message");

    @SuppressWarnings("ImmutableEnumChecker") // List.of makes it.
    private final List<String> keys;

    BuiltInStrategy(String... keys) {
        this.keys = List.of(keys);
    }

    static Optional<BuiltInStrategy> named(String name) {
        return Stream.of(values()).filter(one -> one.key().equals(name)).findFirst();
    }

    static String names() {
        return Stream.of(values()).map(BuiltInStrategy::key).collect(Collectors.joining(", "));
    }

    String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    void check(DocumentNode config, Consumer<DoctorFinding> report) {
        config.expectKeys(keys, report);
        keys.stream()
                .filter(key ->
                        !NOT_NUMBERS.contains(key) && config.at(key).text().isPresent())
                .filter(key -> Double.isNaN(config.at(key).json().asDouble(Double.NaN)))
                .forEach(key -> report.accept(config.at(key).broken(key + " is not a number", "write digits alone")));
        if (this == FALLBACK_MODEL && config.at("model").text().isEmpty()) {
            report.accept(config.broken("fallback_model names no model", "add config.model, as provider/model"));
        }
    }

    @Override
    public Outcome execute(Attempt attempt) {
        return switch (this) {
            case RETRY -> retry(attempt);
            case REMIND_AND_RETRY -> remind(attempt);
            case TRUNCATE -> truncate(attempt);
            case COMPACT -> {
                attempt.host().compact(attempt.session(), null, attempt.deadline());
                yield new Outcome.Success("the history was compacted");
            }
            case SUMMARIZE -> {
                attempt.host().compact(attempt.session(), modelOf(attempt), attempt.deadline());
                yield new Outcome.Success("the history was summarised");
            }
            case FALLBACK_MODEL -> fallBack(attempt);
            case ABORT -> new Outcome.Abort(attempt.config().path("message").asString("Recovery has given up."));
        };
    }

    private static Outcome retry(Attempt attempt) {
        if (attempt.number() >= number(attempt, "max_retries", 2)) {
            return new Outcome.Next("it failed again after " + attempt.number() + " retries");
        } else if (!attempt.stalled()) {
            attempt.inject().accept("[RECOVERY] That call failed; make it again.");
        }
        double millis =
                number(attempt, "backoff_ms", 2000) * Math.pow(number(attempt, "backoff_factor", 2), attempt.number());
        return new Outcome.Retry(Duration.ofMillis((long) millis), "retry " + (attempt.number() + 1));
    }

    private static Outcome remind(Attempt attempt) {
        if (attempt.number() >= number(attempt, "max_retries", 2)) {
            return new Outcome.Next("it came again after " + attempt.number() + " reminder(s)");
        }
        String reminder = "[RECOVERY] "
                + attempt.config()
                        .path("reminder_text")
                        .asString(usualReminder(attempt.fault().category()));
        if (attempt.stalled()) {
            attempt.host().prompt(attempt.session(), reminder, attempt.deadline());
        } else {
            attempt.inject().accept(reminder);
        }
        return new Outcome.Retry(Duration.ZERO, "reminder " + (attempt.number() + 1));
    }

    private static String usualReminder(Category category) {
        return switch (category) {
            case EDIT_ERROR -> "[EDIT ERROR] The edit failed. Read the file as it is now, then edit it again.";
            case JSON_ERROR -> "[JSON PARSE ERROR] The JSON was malformed. Repair it and repeat the call.";
            case EMPTY_RESPONSE ->
                "[EMPTY RESPONSE] The tool gave next to no output. Check that it did what you meant.";
            default -> "The last step failed. Look at the error, then try again.";
        };
    }

    private static Outcome truncate(Attempt attempt) {
        if (attempt.number() >= number(attempt, "max_truncations", 8)) {
            return new Outcome.Next("it failed again after " + attempt.number() + " truncations");
        }
        long removed = attempt.host()
                .truncate(
                        attempt.session(),
                        Math.clamp(number(attempt, "target_ratio", 0.5), 0, 1),
                        (int) number(attempt, "min_output_size", 500),
                        attempt.deadline());
        return removed > 0
                ? new Outcome.Retry(Duration.ZERO, removed + " characters of tool output were removed")
                : new Outcome.Next("no tool output is left to shorten");
    }

    private static Outcome fallBack(Attempt attempt) {
        String model = modelOf(attempt);
        if (model == null) {
            return new Outcome.Next("fallback_model names no model");
        }
        attempt.host().retry(attempt.session(), SessionRecovery.noteOn(attempt.fault()), model, attempt.deadline());
        return new Outcome.Success("the session went on with " + model);
    }

    private static @Nullable String modelOf(Attempt attempt) {
        String model = attempt.config().path("model").asString("");
        return model.isBlank() || model.equals("default") ? null : model;
    }

    private static double number(Attempt attempt, String key, double usual) {
        return attempt.config().hasNonNull(key) ? attempt.config().path(key).asDouble(usual) : usual;
    }
}
