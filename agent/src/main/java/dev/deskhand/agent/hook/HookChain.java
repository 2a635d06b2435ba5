package dev.deskhand.agent.hook;

import dev.deskhand.agent.host.HostEvent;
import dev.deskhand.core.caller.Caller;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The users' hooks of one role, in the order in which they run. */
public record HookChain(List<CustomHook> all, boolean wrapTools) {
    public static HookChain of(List<CustomHook> declared) {
        return new HookChain(
                declared.stream()
                        .sorted(Comparator.comparingDouble(hook -> hook.settings.priority()))
                        .toList(),
                declared.stream()
                        .anyMatch(hook -> hook.runsAt(HookPoint.BEFORE_TOOL) || hook.runsAt(HookPoint.AFTER_TOOL)));
    }

    /** Starts to load these hooks, and to dispose of those that went before and are not among them. */
    public void replace(Optional<HookChain> previous, Caller caller) {
        previous.ifPresent(
                old -> old.all.forEach(hook -> Thread.startVirtualThread(() -> hook.unloadUnlessIn(all, caller))));
        all.forEach(hook -> Thread.startVirtualThread(() -> hook.load(caller)));
    }

    /**
     * Runs the hooks of the phase {@code before}, then the built-in ones, then the rest, and returns the event as they
     * left it. Throws as soon as one denies it.
     */
    public HostEvent run(HookInvocation invocation, Consumer<HookInvocation> builtIn) {
        runPhase(CustomHook.Phase.BEFORE, invocation);
        builtIn.accept(invocation);
        runPhase(CustomHook.Phase.AFTER, invocation);
        return invocation.event;
    }

    private void runPhase(CustomHook.Phase phase, HookInvocation invocation) {
        all.stream().filter(hook -> hook.settings.phase() == phase).forEach(hook -> hook.run(invocation));
    }
}
