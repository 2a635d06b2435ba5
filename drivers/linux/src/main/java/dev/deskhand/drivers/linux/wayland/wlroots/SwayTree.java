package dev.deskhand.drivers.linux.wayland.wlroots;

import dev.deskhand.core.text.Texts;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.ui.geometry.Rect;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Reads sway's tree of containers. */
final class SwayTree {
    private static final String SCRATCHPAD = "__i3_scratch";

    /**
     * A window as sway holds it.
     *
     * @param frame with its title bar and borders, which is what sway's commands move and resize
     */
    record View(Window window, Rect frame, boolean floating) {}

    private SwayTree() {}

    /** Topmost first: what is shown, and of that a full screen, then floating windows, then tiles. */
    static List<View> views(JsonNode root) {
        var views = new ArrayList<View>();
        collect(root, false, false, views);
        views.sort(Comparator.comparing((View view) -> !view.window.visible())
                .thenComparing(view -> !view.window.maximized())
                .thenComparing(view -> !view.floating));
        return views;
    }

    private static void collect(JsonNode node, boolean hidden, boolean floating, List<View> views) {
        boolean inScratchpad = hidden
                || (node.path("type").asString("").equals("workspace")
                        && node.path("name").asString("").equals(SCRATCHPAD));
        if (node.has("pid")) {
            views.add(view(node, inScratchpad, floating));
        }
        List<JsonNode> floaters = node.path("floating_nodes").valueStream().toList();
        floaters.reversed().forEach(child -> collect(child, inScratchpad, true, views));
        node.path("nodes").forEach(child -> collect(child, inScratchpad, floating, views));
    }

    private static View view(JsonNode node, boolean minimized, boolean floating) {
        Rect box = rect(node.path("rect"));
        int title = rect(node.path("deco_rect")).h();
        JsonNode app = node.path("app_id");
        var window = new Window(
                node.path("id").asLong(0),
                text(node.path("name")),
                text(app.isString() ? app : node.path("window_properties").path("class")),
                node.path("pid").asLong(0),
                rect(node.path("window_rect")).movedBy(box.origin()),
                node.path("focused").asBoolean(false),
                node.path("visible").asBoolean(false) && !minimized,
                minimized,
                node.path("fullscreen_mode").asInt(0) != 0);
        return new View(window, new Rect(box.x(), box.y() - title, box.w(), box.h() + title), floating);
    }

    private static String text(JsonNode node) {
        return node.isString() ? Texts.wellFormed(node.asString()) : "";
    }

    private static Rect rect(JsonNode node) {
        return new Rect(
                node.path("x").asInt(0),
                node.path("y").asInt(0),
                node.path("width").asInt(0),
                node.path("height").asInt(0));
    }
}
