package dev.deskhand.desktop.tools;

import dev.deskhand.core.schema.Arg;

/** The arguments that every desktop tool takes. */
record LimitArguments(
        @Arg(value = "Only validate", orElse = "false") boolean dryRun,
        @Arg(min = 1, max = 120_000, orElse = "15000") int timeoutMs) {}
