package dev.deskhand.lsp.server;

/** How much of a server's work must be done before an answer is whole. */
public enum ServerReadiness {
    /** The project is loaded, which every question needs. */
    LOADED,
    /** Other files are indexed too. */
    INDEXED,
    /** The checks behind diagnostics have run too. */
    CHECKED
}
