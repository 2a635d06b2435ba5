package dev.deskhand.browser.bidi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.browser.engine.BrowserCookie;
import dev.deskhand.browser.engine.BrowserTab;
import dev.deskhand.browser.engine.Emulation;
import dev.deskhand.browser.engine.HttpBody;
import dev.deskhand.browser.engine.NetworkExchange.Side;
import dev.deskhand.browser.policy.HttpLogin;
import dev.deskhand.browser.policy.RequestRoute;
import dev.deskhand.core.json.Json;
import dev.deskhand.ui.geometry.Size;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The commands that we send, each with its parameters typed. A context is a tab or a frame. */
record BidiCommand(String method, ObjectNode params) {
    /** Where a script runs. */
    enum World {
        PAGE,
        /** It shares the document with the page, and none of the page's objects. */
        OURS
    }

    static BidiCommand of(String method) {
        return new BidiCommand(method, Json.object());
    }

    /** Dialogs wait for a call's answer, and a file chooser is reported and does not open. */
    static BidiCommand newSession() {
        var prompts = Map.of("default", "ignore", "beforeUnload", "ignore", "file", "dismiss");
        return of("session.new")
                .with("capabilities", Map.of("alwaysMatch", Map.of("unhandledPromptBehavior", prompts)));
    }

    static BidiCommand addPreloadScript(String context, String expression) {
        return of("script.addPreloadScript")
                .with("functionDeclaration", "() => { " + expression + "; }")
                .with("contexts", List.of(context));
    }

    static BidiCommand removePreloadScript(String script) {
        return of("script.removePreloadScript").with("script", script);
    }

    static BidiCommand subscribe() {
        return of("session.subscribe")
                .with("events", List.of("browsingContext", "network", "log", "input", "script.message"));
    }

    /** Firefox asks in a menu that no driver can answer, and a page would wait for ever, as Monaco does on each paste. */
    static BidiCommand refuseClipboardReads() {
        String function =
                "() => { if (!globalThis.Clipboard) return; for (const name of ['read', 'readText']) Clipboard.prototype[name] ="
                        + " () => Promise.reject(new DOMException('Reading the clipboard is not allowed.', 'NotAllowedError')); }";
        return of("script.addPreloadScript").with("functionDeclaration", function);
    }

    static BidiCommand saveDownloadsIn(Path folder) {
        return of("browser.setDownloadBehavior")
                .with("downloadBehavior", Map.of("type", "allowed", "destinationFolder", folder.toString()));
    }

    static BidiCommand create(boolean inOwnWindow) {
        return of("browsingContext.create").with("type", inOwnWindow ? "window" : "tab");
    }

    /** One of the commands that take only a context, such as {@code close}. */
    static BidiCommand on(String context, String verb) {
        return of("browsingContext." + verb).with("context", context);
    }

    static BidiCommand navigate(String context, String url) {
        return on(context, "navigate").with("url", url);
    }

    static BidiCommand traverseHistory(String context, int delta) {
        return on(context, "traverseHistory").with("delta", delta);
    }

    static BidiCommand handlePrompt(String context, boolean accept, @Nullable String text) {
        return on(context, "handleUserPrompt").with("accept", accept).with("userText", text);
    }

    static BidiCommand setViewport(String context, @Nullable Size size) {
        return on(context, "setViewport").setting("viewport", size == null ? null : sizeOf(size));
    }

    static BidiCommand setViewportOfAll(Size size) {
        return of("browsingContext.setViewport")
                .with("userContexts", List.of("default"))
                .with("viewport", sizeOf(size));
    }

    private static Map<String, Integer> sizeOf(Size size) {
        return Map.of("width", size.width(), "height", size.height());
    }

    static BidiCommand capture(String context, BrowserTab.@Nullable Area area, @Nullable Integer jpegQuality) {
        return on(context, "captureScreenshot")
                .with("origin", area == null ? "viewport" : "document")
                .with(
                        "clip",
                        area == null
                                ? null
                                : Map.of(
                                        "type",
                                        "box",
                                        "x",
                                        area.x(),
                                        "y",
                                        area.y(),
                                        "width",
                                        area.width(),
                                        "height",
                                        area.height()))
                .with(
                        "format",
                        jpegQuality == null ? null : Map.of("type", "image/jpeg", "quality", jpegQuality / 100.0));
    }

    static BidiCommand print(String context) {
        return on(context, "print").with("background", true);
    }

    /** A result that is an object comes as a handle, which lasts until it is disowned or its document goes. */
    static BidiCommand evaluate(String context, World world, String expression) {
        return script("script.evaluate", context, world)
                .with("expression", expression)
                .with("resultOwnership", "root");
    }

    /** The arguments are values as the protocol spells them. */
    static BidiCommand callFunction(String context, World world, String function, List<?> arguments) {
        return script("script.callFunction", context, world)
                .with("functionDeclaration", function)
                .with("arguments", arguments);
    }

    /** The page takes the script for something that a person did. */
    BidiCommand asUser() {
        return with("userActivation", true);
    }

    private static BidiCommand script(String method, String context, World world) {
        return of(method)
                .with("target", target(context, world))
                .with("awaitPromise", true)
                .with("serializationOptions", Map.of("maxObjectDepth", 0));
    }

    static BidiCommand disown(String context, String handle) {
        return of("script.disown").with("target", target(context, World.PAGE)).with("handles", List.of(handle));
    }

    private static Map<String, String> target(String context, World world) {
        return world == World.PAGE ? Map.of("context", context) : Map.of("context", context, "sandbox", "deskhand");
    }

    static Map<String, String> text(String value) {
        return Map.of("type", "string", "value", value);
    }

    /** {@code device} is {@code pointer}, {@code key} or {@code wheel}. */
    static BidiCommand performActions(String context, String device, List<? extends Map<String, ?>> actions) {
        return of("input.performActions")
                .with("context", context)
                .with("actions", List.of(Map.of("type", device, "id", device, "actions", actions)));
    }

    /** Firefox takes a chooser that it has dismissed to be still open, so that input's later clicks come as messages. */
    static BidiCommand reportLaterChoosers(String context, String element) {
        String function =
                "(input, tell) => input.addEventListener('click', event => { event.preventDefault(); tell(input); })";
        return callFunction(
                context,
                World.OURS,
                function,
                List.of(Map.of("sharedId", element), Map.of("type", "channel", "value", Map.of("channel", "chooser"))));
    }

    static BidiCommand setFiles(String context, String element, List<Path> files) {
        return of("input.setFiles")
                .with("context", context)
                .with("element", Map.of("sharedId", element))
                .with("files", files.stream().map(Path::toString).toList());
    }

    /** A null value ends the override. */
    static BidiCommand emulate(String context, String verb, String name, @Nullable Object value) {
        return of("emulation." + verb).with("contexts", List.of(context)).setting(name, value);
    }

    static BidiCommand setPermission(String origin, Emulation.Permission permission, boolean granted) {
        return of("permissions.setPermission")
                .with("descriptor", Map.of("name", permission.toString()))
                .with("state", granted ? "granted" : "prompt")
                .with("origin", origin);
    }

    static BidiCommand collectBodies() {
        return of("network.addDataCollector")
                .with("dataTypes", List.of("request", "response"))
                .with("maxEncodedDataSize", HttpBody.MOST_BYTES);
    }

    static BidiCommand getBody(String request, Side side) {
        return onRequest("getData", request).with("dataType", side.name().toLowerCase(Locale.ROOT));
    }

    static BidiCommand dropBody(String request, Side side, String collector) {
        return onRequest("disownData", request)
                .with("dataType", side.name().toLowerCase(Locale.ROOT))
                .with("collector", collector);
    }

    static BidiCommand addIntercept(String phase) {
        return of("network.addIntercept").with("phases", List.of(phase));
    }

    static BidiCommand removeIntercept(String intercept) {
        return of("network.removeIntercept").with("intercept", intercept);
    }

    static BidiCommand bypassCache(boolean bypass) {
        return of("network.setCacheBehavior").with("cacheBehavior", bypass ? "bypass" : "default");
    }

    /** One of the commands that take only a request, such as {@code failRequest}. */
    static BidiCommand onRequest(String verb, String request) {
        return of("network." + verb).with("request", request);
    }

    static BidiCommand provideResponse(String request, RequestRoute.Action.Reply reply) {
        var headers = reply.headers().entrySet().stream()
                .map(one -> Map.of("name", one.getKey(), "value", text(one.getValue())));
        String body = Base64.getEncoder().encodeToString(reply.body().getBytes(UTF_8));
        return onRequest("provideResponse", request)
                .with("statusCode", reply.status())
                .with("headers", headers.toList())
                .with("body", Map.of("type", "base64", "value", body));
    }

    /** With no login, the page gets the server's refusal. */
    static BidiCommand answerChallenge(String request, @Nullable HttpLogin login) {
        return onRequest("continueWithAuth", request)
                .with("action", login == null ? "cancel" : "provideCredentials")
                .with(
                        "credentials",
                        login == null
                                ? null
                                : Map.of(
                                        "type",
                                        "password",
                                        "username",
                                        login.username(),
                                        "password",
                                        login.password()));
    }

    static BidiCommand setCookie(BrowserCookie cookie) {
        String sameSite = cookie.sameSite();
        BidiCommand fields = of("").with("name", cookie.name())
                .with("value", text(cookie.value()))
                .with("domain", cookie.domain())
                .with("path", cookie.path())
                .with("httpOnly", cookie.httpOnly())
                .with("secure", cookie.secure())
                .with("sameSite", sameSite == null ? null : sameSite.toLowerCase(Locale.ROOT))
                .with("expiry", cookie.expires() < 0 ? null : cookie.expires());
        return of("storage.setCookie").with("cookie", fields.params);
    }

    /** A null parameter is left out. */
    private BidiCommand with(String name, @Nullable Object value) {
        return value == null ? this : setting(name, value);
    }

    private BidiCommand setting(String name, @Nullable Object value) {
        params.set(name, value == null ? params.nullNode() : params.pojoNode(value));
        return this;
    }
}
