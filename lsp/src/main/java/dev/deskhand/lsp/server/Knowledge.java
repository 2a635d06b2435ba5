package dev.deskhand.lsp.server;

/** What a server has told us unasked. The pulse beats whenever any of it changes. */
record Knowledge(Activity activity, Publications publications, Registrations registrations, Pulse pulse) {
    static Knowledge none(Dialect dialect) {
        return new Knowledge(new Activity(), new Publications(dialect), new Registrations(), new Pulse());
    }
}
