package dev.deskhand.agent.recovery;

import static java.util.Objects.requireNonNullElse;

import dev.deskhand.agent.extension.Category;
import dev.deskhand.agent.extension.Strategy;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.schema.Arg;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The built-in strategies, each with the settings of its step's {@code config}. Where the host cannot do what one
 * needs, the host's failure moves the chain on.
 */
sealed interface BuiltInStrategy extends Strategy {
    Map<String, Class<? extends Record>> BY_NAME = Map.of(
            "retry", Retry.class,
            "remind_and_retry", Remind.class,
            "truncate", Truncate.class,
            "compact", Compact.class,
            "summarize", Summarize.class,
            "fallback_model", FallbackModel.class,
            "abort", Abort.class);

    record Retry(
            @Arg(orElse = "2") int maxRetries,
            @Arg(orElse = "2000") double backoffMs,
            @Arg(orElse = "2") double backoffFactor)
            implements BuiltInStrategy {
        @Override
        public Outcome execute(Attempt attempt) {
            if (attempt.number() >= maxRetries) {
                return new Outcome.Next("it failed again after " + attempt.number() + " retries");
            } else if (!attempt.stalled()) {
                attempt.inject().accept("[RECOVERY] That call failed; make it again.");
            }
            double millis = backoffMs * Math.pow(backoffFactor, attempt.number());
            return new Outcome.Retry(Duration.ofMillis((long) millis), "retry " + (attempt.number() + 1));
        }
    }

    record Remind(
            @Arg(orElse = "2") int maxRetries,
            @Arg(verbatim = true) @Nullable String reminderText) implements BuiltInStrategy {
        @Override
        public Outcome execute(Attempt attempt) {
            if (attempt.number() >= maxRetries) {
                return new Outcome.Next("it came again after " + attempt.number() + " reminder(s)");
            }
            String reminder = "[RECOVERY] "
                    + requireNonNullElse(reminderText, usual(attempt.fault().category()));
            if (attempt.stalled()) {
                attempt.host().prompt(attempt.session(), reminder, attempt.deadline());
            } else {
                attempt.inject().accept(reminder);
            }
            return new Outcome.Retry(Duration.ZERO, "reminder " + (attempt.number() + 1));
        }

        private static String usual(Category category) {
            return switch (category) {
                case EDIT_ERROR -> "[EDIT ERROR] The edit failed. Read the file as it is now, then edit it again.";
                case JSON_ERROR -> "[JSON PARSE ERROR] The JSON was malformed. Repair it and repeat the call.";
                case EMPTY_RESPONSE ->
                    "[EMPTY RESPONSE] The tool gave next to no output. Check that it did what you meant.";
                default -> "The last step failed. Look at the error, then try again.";
            };
        }
    }

    record Truncate(
            @Arg(orElse = "8") int maxTruncations,
            @Arg(orElse = "0.5") double targetRatio,
            @Arg(orElse = "500") int minOutputSize)
            implements BuiltInStrategy {
        @Override
        public Outcome execute(Attempt attempt) {
            if (attempt.number() >= maxTruncations) {
                return new Outcome.Next("it failed again after " + attempt.number() + " truncations");
            }
            long removed = attempt.host()
                    .truncate(attempt.session(), Math.clamp(targetRatio, 0, 1), minOutputSize, attempt.deadline());
            return removed > 0
                    ? new Outcome.Retry(Duration.ZERO, removed + " characters of tool output were removed")
                    : new Outcome.Next("no tool output is left to shorten");
        }
    }

    /** {@code preserve} is taken, but no host has a use for it. */
    record Compact(DocumentNode preserve) implements BuiltInStrategy {
        @Override
        public Outcome execute(Attempt attempt) {
            attempt.host().compact(attempt.session(), null, attempt.deadline());
            return new Outcome.Success("the history was compacted");
        }
    }

    record Summarize(@Arg(min = 0, orElse = "default") String model) implements BuiltInStrategy {
        @Override
        public Outcome execute(Attempt attempt) {
            attempt.host().compact(attempt.session(), model.equals("default") ? null : model, attempt.deadline());
            return new Outcome.Success("the history was summarised");
        }
    }

    record FallbackModel(@Arg String model) implements BuiltInStrategy {
        @Override
        public Outcome execute(Attempt attempt) {
            if (model.equals("default")) {
                return new Outcome.Next("fallback_model names no model");
            }
            attempt.host().retry(attempt.session(), SessionRecovery.noteOn(attempt.fault()), model, attempt.deadline());
            return new Outcome.Success("the session went on with " + model);
        }
    }

    record Abort(
            @Arg(verbatim = true, orElse = "Recovery has given up.")
            String message) implements BuiltInStrategy {
        @Override
        public Outcome execute(Attempt attempt) {
            return new Outcome.Abort(message);
        }
    }
}
