package dev.deskhand.lsp.tools;

/** What a place is that holds a symbol's name, and is not among its uses. Those that matter most come first. */
enum MentionKind {
    UNRESOLVED("in code that the server cannot resolve, so perhaps this symbol", 30),
    UNEXAMINED("in code that the server takes for no use, not examined further", 0),
    STRING("in strings", 8),
    TEXT("in comments and other kinds of file", 0),
    OTHER_SYMBOL("of other symbols with this name", 0);

    final String description;

    /** How many are shown with their source line. */
    final int quoted;

    MentionKind(String description, int quoted) {
        this.description = description;
        this.quoted = quoted;
    }
}
