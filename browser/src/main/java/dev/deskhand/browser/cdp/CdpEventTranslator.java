package dev.deskhand.browser.cdp;

import dev.deskhand.browser.engine.TabEvent;
import dev.deskhand.core.collection.BoundedMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Turns what a tab's sessions say about the console, the network and dialogs into events. */
final class CdpEventTranslator {
    private static final int MOST_REQUESTS = 5000;

    private final Consumer<TabEvent> out;
    private final Map<String, TabEvent.Traffic> requests = BoundedMap.newest(MOST_REQUESTS);

    CdpEventTranslator(Consumer<TabEvent> out) {
        this.out = out;
    }

    void onEvent(String method, JsonNode event) {
        switch (method) {
            case "Runtime.consoleAPICalled" -> {
                String text = event.path("args")
                        .valueStream()
                        .map(CdpEventTranslator::textOf)
                        .collect(Collectors.joining(" "));
                String url = event.at("/stackTrace/callFrames/0/url").asString("");
                out.accept(new TabEvent.Logged(event.path("type").asString("log"), text, url));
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
            case "Network.requestWillBeSent" -> sent(event);
            case "Network.responseReceived" -> answered(event, event.path("response"));
            case "Network.loadingFinished", "Network.loadingFailed" -> finished(event);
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

    private void sent(JsonNode event) {
        String id = event.path("requestId").asString();
        String url = event.path("request").path("url").asString("");
        if (event.has("redirectResponse")) {
            answered(event, event.path("redirectResponse"));
        }
        if (url.startsWith("data:") || url.endsWith("/favicon.ico")) {
            return;
        }
        String type = event.path("type").asString("other").toLowerCase(Locale.ROOT);
        var request = new TabEvent.Traffic(event.path("request").path("method").asString(""), url, type, null, null);
        requests.put(id, request);
        out.accept(request);
        if (List.of("fetch", "xhr", "script", "document").contains(type)) {
            out.accept(new TabEvent.Fetching(id, true));
        }
    }

    private void answered(JsonNode event, JsonNode response) {
        TabEvent.Traffic request = requests.get(event.path("requestId").asString());
        if (request != null) {
            out.accept(request.answered(response.path("status").asInt(0)));
        }
    }

    private void finished(JsonNode event) {
        String id = event.path("requestId").asString();
        TabEvent.Traffic request = requests.remove(id);
        if (request != null && event.has("errorText")) {
            out.accept(request.failed(event.path("errorText").asString()));
        }
        out.accept(new TabEvent.Fetching(id, false));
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
