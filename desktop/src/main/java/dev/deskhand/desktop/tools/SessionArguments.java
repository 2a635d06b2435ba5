package dev.deskhand.desktop.tools;

import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import org.jspecify.annotations.Nullable;

/** The arguments of every tool that works on a session. */
record SessionArguments(
        @Arg(min = 0, max = 100) @Nullable String sessionId,
        @Inline LimitArguments limits) {}
