package dev.deskhand.browser.cdp;

import dev.deskhand.browser.engine.TabEvent;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Turns what a tab's sessions say about the console, dialogs and popups into events. */
final class CdpEventTranslator {

    private final Consumer<TabEvent> out;
    private final CdpLoggedObjects objects = new CdpLoggedObjects();

    CdpEventTranslator(Consumer<TabEvent> out) {
        this.out = out;
    }

    void onEvent(CdpSession from, String method, JsonNode event) {
        switch (method) {
            case "Runtime.consoleAPICalled" -> {
                String text = event.path("args")
                        .valueStream()
                        .map(CdpEventTranslator::textOf)
                        .collect(Collectors.joining(" "));
                String url = event.at("/stackTrace/callFrames/0/url").asString("");
                var logged = new TabEvent.Logged(event.path("type").asString("log"), text, url);
                out.accept(objects.describe(from, event.path("args"))
                        .<TabEvent>map(whole -> new TabEvent.LoggedInPart(logged, whole))
                        .orElse(logged));
            }
            case "Runtime.exceptionThrown" -> {
                JsonNode details = event.path("exceptionDetails");
                String text = details.has("exception")
                        ? textOf(details.path("exception"))
                        : details.path("text").asString("");
                out.accept(new TabEvent.Logged(
                        "pageerror", text, details.path("url").asString("")));
            }
            case "Log.entryAdded" -> {
                JsonNode entry = event.path("entry");
                String url = entry.path("url").asString("");
                String level = entry.path("level").asString("");
                if (!level.equals("verbose") && !url.endsWith("/favicon.ico")) {
                    out.accept(new TabEvent.Logged(level, entry.path("text").asString(""), url));
                }
            }
            case "Page.javascriptDialogOpening" ->
                out.accept(new TabEvent.DialogOpened(
                        event.path("type").asString(""),
                        event.path("message").asString(""),
                        event.path("defaultPrompt").asString("")));
            case "Page.javascriptDialogClosed" -> out.accept(new TabEvent.DialogClosed());
            case "Page.windowOpen" -> out.accept(popupComing(event));
            case "Page.frameRequestedNavigation" -> {
                if (event.path("disposition").asString("").startsWith("new")) {
                    out.accept(popupComing(event));
                }
            }
            default -> {}
        }
    }

    private static TabEvent popupComing(JsonNode event) {
        String url = event.path("url").asString("");
        return new TabEvent.PopupComing(url.isEmpty() || url.startsWith("about:") || url.startsWith("javascript:"));
    }

    /** A remote value as a console would print it. */
    static String textOf(JsonNode value) {
        if (value.path("type").asString("").equals("string")) {
            return value.path("value").asString("");
        }
        JsonNode preview = value.path("preview");
        boolean array = value.path("subtype").asString("").equals("array");
        if (preview.has("properties") && (array || !value.has("subtype"))) {
            var shown = new StringJoiner(", ", array ? "[" : "{", array ? "]" : "}");
            for (JsonNode property : preview.path("properties")) {
                String text = property.path("value").asString("");
                // The browser has shortened a long string, and no mask would know the pieces of a secret.
                boolean shortened = text.length() >= 100 && text.contains("…");
                shown.add(
                        (array ? "" : property.path("name").asString("") + ": ") + (shortened ? "(long text)" : text));
            }
            return (preview.path("overflow").asBoolean(false) ? shown.add("…") : shown).toString();
        }
        return value.has("description")
                ? value.path("description").asString()
                : value.has("value") ? value.path("value").toString() : "undefined";
    }
}
