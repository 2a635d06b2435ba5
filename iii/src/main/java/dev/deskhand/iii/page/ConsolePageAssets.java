package dev.deskhand.iii.page;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.ClassResources;
import dev.deskhand.iii.bus.BusCatalogue;
import dev.deskhand.iii.bus.BusClient;
import dev.deskhand.iii.bus.BusError;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The script and the styles. A console takes one file of each, so the viewport and our modules are joined. */
public record ConsolePageAssets(String script, String styles) {
    private static final String FUNCTION = "computer::ui-content";
    private static final String SCRIPT = "computer/page.js";
    private static final String STYLES = "computer/styles.css";

    /** {@code viewport} has the two files of the viewport in Deskhand's own console. */
    public static ConsolePageAssets around(Class<?> viewport) {
        String modules = Stream.of("live.js", "cards.js", "settings.js", "page.js")
                .map(name -> ClassResources.text(ConsolePageAssets.class, name))
                .collect(Collectors.joining("\n"));
        String script = "import React from \"react\";\n" + ClassResources.text(viewport, "viewport.js")
                + modules.replaceAll("(?m)^import [^;]*;$", "");
        String styles = ClassResources.text(viewport, "viewport.css")
                + ClassResources.text(ConsolePageAssets.class, "page.css");
        return new ConsolePageAssets(script, styles.replaceAll("(?m)^\\.", "[data-iii-ui=\"computer\"] ."));
    }

    /** The function goes first, since a console calls it while it handles each binding. */
    public void offerOn(BusClient bus) {
        bus.registrations().function(BusCatalogue.describe(FUNCTION), (data, _) -> switch (data.path("path")
                .asString("")) {
            case SCRIPT -> Json.object().put("content", script).put("content_type", "text/javascript; charset=utf-8");
            case STYLES -> Json.object().put("content", styles).put("content_type", "text/css; charset=utf-8");
            default -> throw BusError.handler("the paths are " + SCRIPT + " and " + STYLES);
        });
        bus.registrations().binding("console:script", FUNCTION, Json.object().put("path", SCRIPT));
        bus.registrations().binding("console:style", FUNCTION, Json.object().put("path", STYLES));
    }
}
