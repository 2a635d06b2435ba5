package dev.deskhand.iii.function;

import dev.deskhand.core.schema.Arg;

/** A request that only names a session. */
record SessionRequest(
        @Arg(value = "From computer::sessions::start", verbatim = true)
        String sessionId) {}
