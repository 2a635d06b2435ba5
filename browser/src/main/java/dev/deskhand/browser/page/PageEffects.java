package dev.deskhand.browser.page;

import dev.deskhand.core.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Words what the watches of a page's documents saw that no outline shows. */
record PageEffects(PageAccess access, List<JsonNode> seen) {
    private static final int MOST_PICTURES = 3;

    /** What is worth telling whatever else has changed. */
    List<String> major() {
        var lines = new ArrayList<String>();
        var pictures = new ArrayList<String>();
        for (JsonNode effects : seen) {
            for (JsonNode field : effects.path("invalid")) {
                lines.add("! " + access.describe(field) + " is invalid: "
                        + access.mask().quote(field.path("message").asString(""), 200));
            }
            effects.path("painted").forEach(canvas -> pictures.add(place(canvas)));
            effects.path("drawings").forEach(svg -> pictures.add(place(svg)));
            if (effects.hasNonNull("title")) {
                lines.add("* the title is now "
                        + access.mask().quote(effects.path("title").asString(""), 200));
            }
            String selected = effects.path("selected").asString("");
            if (effects.hasNonNull("selected") && !selected.isEmpty()) {
                lines.add("* selected " + access.mask().quote(selected, 200));
            }
        }
        if (!pictures.isEmpty()) {
            lines.add(pictureChanged(
                    pictures.stream().distinct().limit(MOST_PICTURES).collect(Collectors.joining(", "))));
        }
        return lines;
    }

    /** What goes with most changes of text or controls, and so is told only where there is none. */
    List<String> minor() {
        var lines = new ArrayList<String>();
        for (JsonNode effects : seen) {
            if (effects.path("painted").isEmpty() && effects.path("drawings").isEmpty()) {
                looks(effects).ifPresent(lines::add);
            }
            for (JsonNode pane : effects.path("scrolled")) {
                String what = pane.path("tag").asString("").isEmpty() ? "the page" : access.describe(pane);
                lines.add("* " + what + " scrolled to " + pane.path("place").asString(""));
            }
            if (effects.hasNonNull("focused")) {
                lines.add("* the focus is on " + access.describe(effects.path("focused")));
            }
            if (effects.hasNonNull("selected")
                    && effects.path("selected").asString("").isEmpty()) {
                lines.add("* no text is selected now");
            } else if (effects.path("caret").asBoolean(false) && !effects.hasNonNull("selected")) {
                lines.add("* the caret moved");
            }
        }
        return lines;
    }

    /** Elements that were only built again may look just as they did. */
    private Optional<String> looks(JsonNode effects) {
        var places = new StringJoiner(", ");
        boolean restyled = false;
        for (JsonNode element : effects.path("looks")) {
            String how = Texts.oneLine(access.mask().cut(element.path("how").asString(""), 100));
            restyled |= !how.isEmpty();
            places.add(place(element) + " (" + (how.isEmpty() ? "drawn again" : how) + ")");
        }
        int more = effects.path("moreLooks").asInt(0);
        String all = places + (more > 0 ? " and " + more + " more" : "");
        return all.isEmpty()
                ? Optional.empty()
                : Optional.of(restyled ? pictureChanged(all) : "* the picture may have changed in " + all);
    }

    static String pictureChanged(String where) {
        return "* the picture changed in " + where;
    }

    String place(JsonNode element) {
        boolean within = !element.path("within").asString("").isEmpty();
        return access.describe(element)
                + (within ? " of " + PartialContent.tag(element.path("within"), access.mask()) : "");
    }
}
