package dev.deskhand.iii.function;

import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.iii.session.BusSessions;
import org.jspecify.annotations.Nullable;

/** {@code computer::files}, which is {@code computer_files} on the worker's own directory. */
record FilesFunction(BusSessions stations) {
    enum Verb {
        LIST,
        PUT,
        GET
    }

    record Transfer(
            @Inline SessionRequest of,
            @Arg Verb action,

            @Arg(value = "In the worker's directory; get defaults to .deskhand/out", min = 0) @Nullable
            String path,

            @Arg(value = "In ~/exchange; put defaults to path's name", min = 0) @Nullable
            String name,

            @Arg(value = "Default 15000", min = 1, max = 120_000) @Nullable
            Long timeoutMs) {}

    void offerAt(FunctionRegistrar registrar) {
        registrar.offerTool(
                "computer::files",
                "Copy a file to or from a sandbox's ~/exchange, or list that.",
                Transfer.class,
                "computer_files",
                transfer -> stations.named(transfer.of.sessionId()));
    }
}
