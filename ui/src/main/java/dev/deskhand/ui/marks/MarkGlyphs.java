package dev.deskhand.ui.marks;

import java.util.List;

/** A five by seven font for the digits and the lower-case letters, so that drawing needs no fonts on the machine. */
final class MarkGlyphs {
    static final int WIDTH = 5;
    static final int HEIGHT = 7;

    /** For 0 to 9 and a to z, seven rows from the top, each a base-32 digit whose highest bit is the left pixel. */
    private static final List<String> ROWS = List.of(
            "ehjlphe", "4c4444e", "eh1248v", "v2421he", "26aiv22", "vgu11he", "68guhhe", "v124888", "ehhehhe",
            "ehhf12c", "00e1fhf", "ggmphhu", "00egghe", "11djhhf", "00ehvge", "698s888", "0fhhf1e", "ggmphhh",
            "40c444e", "20622ic", "ggikoki", "c44444e", "00qllhh", "00mphhh", "00ehhhe", "00uhugg", "00djf11",
            "00mpggg", "00ege1u", "88s8896", "00hhhjd", "00hhha4", "00hhlla", "00ha4ah", "00hhf1e", "00v248v");

    private MarkGlyphs() {}

    /** Whether the pixel is inked. Any other character is blank. */
    static boolean inked(char character, int x, int y) {
        int index = Character.digit(character, 36);
        return index >= 0 && (Character.digit(ROWS.get(index).charAt(y), 32) >> (WIDTH - 1 - x) & 1) == 1;
    }
}
