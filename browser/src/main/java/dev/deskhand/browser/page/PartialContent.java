package dev.deskhand.browser.page;

import dev.deskhand.browser.policy.SecretMask;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Words what a document says that a read or a picture of it lacks. */
final class PartialContent {
    private static final int MOST_NAMED = 3;

    private PartialContent() {}

    static List<Omission> ofRead(JsonNode answer, SecretMask mask) {
        var omissions = new ArrayList<Omission>();
        answer.path("grids").forEach(grid -> addGrid(grid, omissions));
        for (JsonNode list : answer.path("partial")) {
            omissions.add(Omission.unread(
                    tag(list.path("tag"), mask) + " holds only the lines near its view, about "
                            + list.path("percent").asInt() + "%",
                    "scroll it for the others"));
        }
        if (answer.path("behind").asBoolean(false)) {
            omissions.add(Omission.leftOut("the page behind the dialog or menu", ""));
        }
        if (answer.path("canvases").asBoolean(false)) {
            omissions.add(Omission.unread("what is painted on a canvas", "see it with browse_screenshot"));
        }
        if (answer.path("apart").asInt(0) > 0) {
            omissions.add(Omission.leftOut("what is inside frames and shadow roots", "other formats include it"));
        }
        return omissions;
    }

    /** @param panes the tags of the elements and frames that scroll by themselves */
    static List<Omission> ofPicture(JsonNode answer, List<JsonNode> panes, SecretMask mask) {
        var omissions = new ArrayList<Omission>();
        if (answer.path("clipped").asBoolean(false)) {
            omissions.add(Omission.leftOut("the part of it that the pane around it hides", "scroll that pane"));
        }
        if (answer.path("unloaded").asInt(0) > 0) {
            String images = Texts.count(answer.path("unloaded").asInt(), "image");
            omissions.add(Omission.leftOut(images + " that the page loads only when in view", "scroll there first"));
        }
        if (!panes.isEmpty()) {
            String named = panes.stream()
                    .limit(MOST_NAMED)
                    .map(pane -> tag(pane, mask))
                    .collect(Collectors.joining(", "));
            omissions.add(Omission.leftOut(
                    "what is scrolled out of view in " + named + (panes.size() > MOST_NAMED ? " and others" : ""),
                    "scroll there, or use browse_read"));
        }
        return omissions;
    }

    static String tag(JsonNode tag, SecretMask mask) {
        return "<" + Texts.oneLine(mask.cut(tag.asString(""), 60)) + ">";
    }

    private static void addGrid(JsonNode grid, List<Omission> omissions) {
        if (grid.has("unnumbered")) {
            omissions.add(Omission.unread(
                    "a table holds only the rows near its view, and does not number them", "scroll it for the others"));
        } else if (grid.has("drawn")) {
            long rows = grid.path("rows").asLong(0);
            long headings = grid.path("headings").asLong(0);
            String drawn = grid.path("drawn").asString("");
            String all = rows + (headings > 0 ? " (" + (rows + headings) + " with headings)" : "");
            if (!grid.has("rows")) {
                all = "an unknown number";
            } else if (grid.path("estimated").asBoolean(false)) {
                all = "about " + rows + ", numbered by their heights and so perhaps a few off";
            }
            if (!drawn.equals("1-" + rows) || !grid.has("rows")) {
                String held = drawn.isEmpty()
                        ? "all the table's rows, of which it has "
                        : "all but " + (drawn.matches("\\d+") ? "row " : "rows ") + Texts.cut(drawn, 60) + " of ";
                omissions.add(Omission.leftOut(held + all, "browse_read takes rows"));
            }
        }
        if (grid.has("columns")) {
            omissions.add(Omission.unread(
                    "a table has drawn only " + grid.path("columns").asInt() + " of its "
                            + grid.path("allColumns").asInt() + " columns",
                    "scroll it sideways"));
        }
    }
}
