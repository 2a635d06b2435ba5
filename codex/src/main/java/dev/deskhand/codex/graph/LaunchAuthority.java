package dev.deskhand.codex.graph;

import dev.deskhand.codex.plan.GraphSettings;
import dev.deskhand.codex.plan.OutcomeValidators;
import dev.deskhand.core.caller.Caller;

/** What lets this process start a graph's workers. It is never stored, so a restart starts nothing. */
public record LaunchAuthority(
        Caller caller, WorkerLauncher launcher, GraphSettings settings, OutcomeValidators validators) {}
