package dev.deskhand.lsp.server;

/** What a server has told us unasked. The pulse beats whenever any of it changes. */
record ServerAnnouncements(
        ServerActivity activity,
        PublishedDiagnostics publications,
        CapabilityRegistrations registrations,
        Pulse pulse) {
    static ServerAnnouncements none(LspDialect dialect) {
        return new ServerAnnouncements(
                new ServerActivity(), new PublishedDiagnostics(dialect), new CapabilityRegistrations(), new Pulse());
    }
}
