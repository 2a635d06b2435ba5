package dev.deskhand.desktop.tools;

import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.tool.ObserveMode;
import org.jspecify.annotations.Nullable;

/** The arguments of every tool that acts on a session. */
record ActionArguments(
        @Arg("Add what changed, or a new image") @Nullable ObserveMode observe,
        @Inline SessionArguments common) {}
