package dev.deskhand.desktop.run;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.element.ElementActor;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a run is asked to do, with its limits brought within bounds. */
public record Goal(String text, ElementScope program, Map<String, String> inputs, int maxSteps, Duration limit) {
    public static final int MOST_STEPS = 60;
    public static final int LONGEST_MS = 240_000;

    private static final int MOST_INPUTS = 200;
    private static final int LONGEST_GOAL = 20_000;

    public static Goal of(
            String text,
            @Nullable String appName,
            @Nullable Long appPid,
            Map<String, String> inputs,
            long maxSteps,
            long timeoutMs) {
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
        return new Goal(
                text,
                appName != null
                        ? new ElementScope.AppNamed(appName)
                        : new ElementScope.AppWithPid(requireNonNull(appPid)),
                inputs,
                Math.clamp(maxSteps, 1, MOST_STEPS),
                Duration.ofMillis(Math.clamp(timeoutMs, 1, LONGEST_MS)));
    }

    /** Leaves out the inputs, which may be secrets. */
    @Override
    public String toString() {
        return "Goal" + inputs.keySet();
    }
}
