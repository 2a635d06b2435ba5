package dev.deskhand.lsp.source;

/** Where a server takes a line to end. */
public enum LineRule {
    /** At LF, CRLF or CR, as the protocol has it and as we do. */
    PROTOCOL,
    /** At Unicode's line and paragraph separators too, as JavaScript does. */
    UNICODE,
    /** Never at a CR alone. */
    LINE_FEED;

    /** Whether the text has other lines by this rule than by the protocol's. */
    public boolean differsIn(String text) {
        return switch (this) {
            case PROTOCOL -> false;
            case UNICODE -> text.indexOf(0x2028) >= 0 || text.indexOf(0x2029) >= 0;
            case LINE_FEED ->
                text.indexOf('\r') >= 0 && text.replace("\r\n", "").indexOf('\r') >= 0;
        };
    }

    boolean endsLine(String text, int index) {
        return switch (text.charAt(index)) {
            case '\n' -> true;
            case '\r' -> this != LINE_FEED && !text.startsWith("\n", index + 1);
            case 0x2028, 0x2029 -> this == UNICODE;
            default -> false;
        };
    }
}
