package dev.deskhand.lsp.server;

import dev.deskhand.core.time.ChangeSignal;

/** What a server has told us unasked. {@code changed} is raised whenever any of it changes. */
record ServerAnnouncements(
        ServerActivity activity,
        PublishedDiagnostics publications,
        CapabilityRegistrations registrations,
        ChangeSignal changed) {
    static ServerAnnouncements none(LspDialect dialect) {
        return new ServerAnnouncements(
                new ServerActivity(),
                new PublishedDiagnostics(dialect),
                new CapabilityRegistrations(),
                new ChangeSignal());
    }
}
