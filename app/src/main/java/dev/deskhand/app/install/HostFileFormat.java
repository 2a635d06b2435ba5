package dev.deskhand.app.install;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** How one kind of file holds Deskhand's entry. Edits work on the text, so comments and layout stay. */
interface HostFileFormat {
    /** The entry's name in every host. */
    String NAME = "deskhand";

    /** Throws {@code JacksonException} if the text is not of this format. */
    JsonNode parse(String text);

    /** The entry, or a missing node. */
    JsonNode entryIn(JsonNode document);

    /** Everything but the entry, and but a container that holds nothing else. */
    JsonNode restOf(JsonNode document);

    /** The text with this entry, which has every key of the one that is there. */
    String put(String text, ObjectNode entry);

    /** The text without the entry. A container that this leaves empty goes too, unless it is among {@code kept}. */
    String remove(String text, Set<String> kept);

    /** The names of the empty maps and lists that the entry would go into. */
    default Set<String> emptyContainers(JsonNode document) {
        return Set.of();
    }

    static String lineEnding(String text) {
        return text.contains("\r\n") ? "\r\n" : "\n";
    }

    /** Edits whole lines, each with its ending. A text whose last line had no ending still has none afterwards. */
    static String editLines(String text, Consumer<List<String>> edit) {
        boolean open = !text.isEmpty() && !text.endsWith("\n");
        var lines = new ArrayList<String>();
        if (!text.isEmpty()) {
            lines.addAll(List.of((open ? text + lineEnding(text) : text).split("(?<=\n)")));
        }
        edit.accept(lines);
        String edited = String.join("", lines);
        return open ? edited.replaceFirst("\r?\n\\z", "") : edited;
    }
}
