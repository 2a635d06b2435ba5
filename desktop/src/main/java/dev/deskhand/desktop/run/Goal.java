package dev.deskhand.desktop.run;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.text.Texts;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.element.ElementActor;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a run is asked to do, with its limits brought within bounds. */
public record Goal(
        @Arg(name = "goal", value = "What the program should show at the end")
        String text,

        @Arg(min = 0, max = 500) @Nullable String appName,
        @Arg(min = 1) @Nullable Long appPid,

        @Arg(value = "Texts to type, by field label", orElse = "{}", verbatim = true)
        Map<String, String> inputs,

        @Arg(value = "At most 60", min = 0, orElse = "10") long maxSteps,

        @Arg(value = "At most 240000", min = 0, orElse = "60000")
        long timeoutMs) {
    private static final int MOST_STEPS = 60;
    private static final int LONGEST_MS = 240_000;
    private static final int MOST_INPUTS = 200;
    private static final int LONGEST_GOAL = 20_000;

    public Goal {
        if (text.isBlank() || Texts.length(text) > LONGEST_GOAL) {
            throw Failure.invalid(
                    "goal is blank, or over " + LONGEST_GOAL + " characters",
                    "say what the program should show at the end");
        } else if ((appName == null) == (appPid == null)) {
            throw Failure.invalid("exactly one of app_name and app_pid is needed", "name the program to drive");
        } else if (inputs.size() > MOST_INPUTS) {
            throw Failure.invalid("inputs has over " + MOST_INPUTS + " entries", "split the goal");
        }
        inputs.forEach((key, value) -> {
            if (Texts.length(value) > ElementActor.MOST_TEXT) {
                throw Failure.invalid(
                        "input " + Texts.quote(key, 60) + " is over " + ElementActor.MOST_TEXT + " characters",
                        "shorten it");
            }
        });
        maxSteps = Math.clamp(maxSteps, 1, MOST_STEPS);
        timeoutMs = Math.clamp(timeoutMs, 1, LONGEST_MS);
    }

    public ElementScope program() {
        return appName != null
                ? new ElementScope.AppNamed(appName)
                : new ElementScope.AppWithPid(requireNonNull(appPid));
    }

    /** Leaves out the inputs, which may be secrets. */
    @Override
    public String toString() {
        return "Goal" + inputs.keySet();
    }
}
