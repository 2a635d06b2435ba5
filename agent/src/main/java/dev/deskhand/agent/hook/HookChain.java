package dev.deskhand.agent.hook;

import java.util.Comparator;
import java.util.List;

/** The users' hooks of one role, in the order in which they run. */
public final class HookChain {
    private final List<CustomHook> all;
    private final boolean wrapTools;

    public HookChain(List<CustomHook> declared) {
        all = declared.stream()
                .sorted(Comparator.comparingLong(CustomHook::priority))
                .toList();
        wrapTools =
                all.stream().anyMatch(hook -> hook.runsAt(HookPoint.BEFORE_TOOL) || hook.runsAt(HookPoint.AFTER_TOOL));
    }

    public boolean wrapTools() {
        return wrapTools;
    }

    public List<CustomHook> all() {
        return all;
    }

    /** Runs the hooks of the phase {@code before}, then the built-in ones, then the rest. A denial ends it. */
    public void run(HookInvocation invocation, Runnable builtIn) {
        runPhase(true, invocation);
        if (invocation.denial().isEmpty()) {
            builtIn.run();
        }
        runPhase(false, invocation);
    }

    private void runPhase(boolean early, HookInvocation invocation) {
        for (CustomHook hook : all) {
            if (hook.early() == early
                    && hook.runsAt(invocation.point())
                    && invocation.denial().isEmpty()) {
                hook.run(invocation);
            }
        }
    }
}
