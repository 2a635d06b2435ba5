package dev.deskhand.desktop.flow;

import dev.deskhand.ui.geometry.Point;
import java.util.List;
import java.util.function.BiFunction;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Keeps the path of a drag in a form that holds wherever its window is. */
final class DragPaths {
    private DragPaths() {}

    /** Gives a drag both its ends, and replaces {@code path} with {@code via}: screen pixels from the start. */
    static void makeRelative(ObjectNode drag, BiFunction<Double, Double, Point> toScreen) {
        if (!(drag.remove("path") instanceof ArrayNode path) || path.isEmpty()) {
            return;
        }
        for (String end : List.of("from_", "to_")) {
            if (!drag.hasNonNull(end + "x") && !path.isEmpty()) {
                JsonNode point = path.remove(end.equals("from_") ? 0 : path.size() - 1);
                drag.set(end + "x", point.path("x")).set(end + "y", point.path("y"));
            }
        }
        Point start = toScreen.apply(
                drag.path("from_x").asDouble(0), drag.path("from_y").asDouble(0));
        ArrayNode via = drag.putArray("via");
        for (JsonNode point : path) {
            Point offset = toScreen.apply(
                            point.path("x").asDouble(0), point.path("y").asDouble(0))
                    .minus(start);
            via.addObject().put("x", offset.x()).put("y", offset.y());
        }
    }
}
