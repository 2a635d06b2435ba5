package dev.deskhand.agent.hook;

import java.util.Comparator;
import java.util.List;

/** The users' hooks of one role, in the order in which they run. */
public final class Hooks {
    private final List<CustomHook> all;
    private final boolean wrapTools;

    public Hooks(List<CustomHook> declared) {
        all = declared.stream()
                .sorted(Comparator.comparingLong(CustomHook::priority))
                .toList();
        wrapTools = all.stream().anyMatch(hook -> hook.runsAt(Point.BEFORE_TOOL) || hook.runsAt(Point.AFTER_TOOL));
    }

    public boolean wrapTools() {
        return wrapTools;
    }

    public List<CustomHook> all() {
        return all;
    }

    /** Runs the hooks of the phase {@code before}, then the built-in ones, then the rest. A denial ends it. */
    public void run(Occasion occasion, Runnable builtIn) {
        runPhase(true, occasion);
        if (occasion.denial().isEmpty()) {
            builtIn.run();
        }
        runPhase(false, occasion);
    }

    private void runPhase(boolean early, Occasion occasion) {
        for (CustomHook hook : all) {
            if (hook.early() == early
                    && hook.runsAt(occasion.point())
                    && occasion.denial().isEmpty()) {
                hook.run(occasion);
            }
        }
    }
}
