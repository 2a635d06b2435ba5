package dev.deskhand.browser.cdp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.browser.engine.BrowserCookie;
import dev.deskhand.browser.engine.BrowserTab;
import dev.deskhand.browser.engine.Emulation;
import dev.deskhand.browser.engine.HttpBody;
import dev.deskhand.browser.engine.NetworkExchange;
import dev.deskhand.browser.policy.HttpLogin;
import dev.deskhand.browser.policy.RequestRoute;
import dev.deskhand.core.json.Json;
import dev.deskhand.ui.geometry.Size;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The commands that we send, each with its parameters typed. A null parameter is left out. */
record CdpCommand(String method, ObjectNode params) {
    /** A command with no parameters. */
    static CdpCommand of(String method) {
        return new CdpCommand(method, Json.object());
    }

    /** With no folder, the browser keeps its own. */
    static CdpCommand setDownloadBehavior(@Nullable Path folder, @Nullable String context) {
        return of("Browser.setDownloadBehavior")
                .with("behavior", folder == null ? "default" : "allowAndName")
                .with("downloadPath", folder == null ? null : folder.toString())
                .with("browserContextId", context)
                .with("eventsEnabled", true);
    }

    static CdpCommand describeNode(String object) {
        return of("DOM.describeNode").with("objectId", object);
    }

    static CdpCommand setFileInputFiles(String object, List<Path> files) {
        return setFileInputFiles(files).with("objectId", object);
    }

    static CdpCommand setFileInputFiles(int backendNode, List<Path> files) {
        return setFileInputFiles(files).with("backendNodeId", backendNode);
    }

    private static CdpCommand setFileInputFiles(List<Path> files) {
        return of("DOM.setFileInputFiles")
                .with("files", files.stream().map(Path::toString).toList());
    }

    static CdpCommand emulateFocus() {
        return of("Emulation.setFocusEmulationEnabled").with("enabled", true);
    }

    /** With no viewport, the page follows its window. */
    static CdpCommand setDeviceMetrics(@Nullable Size viewport, Emulation.@Nullable Device device) {
        if (viewport == null) {
            return of("Emulation.clearDeviceMetricsOverride");
        }
        return of("Emulation.setDeviceMetricsOverride")
                .with("width", viewport.width())
                .with("height", viewport.height())
                .with("deviceScaleFactor", device == null ? 1 : device.pixelRatio())
                .with("mobile", device != null);
    }

    static CdpCommand emulateTouch(boolean on) {
        return of("Emulation.setTouchEmulationEnabled").with("enabled", on).with("maxTouchPoints", 5);
    }

    static CdpCommand emulateMedia(Emulation emulation) {
        return of("Emulation.setEmulatedMedia")
                .with(
                        "features",
                        List.of(
                                Map.of(
                                        "name",
                                        "prefers-color-scheme",
                                        "value",
                                        Objects.toString(emulation.colorScheme(), "")),
                                Map.of(
                                        "name",
                                        "prefers-reduced-motion",
                                        "value",
                                        emulation.reducedMotion() ? "reduce" : "")));
    }

    /** An empty agent ends the override of both. */
    static CdpCommand overrideAgent(String agent, @Nullable String language) {
        return of("Network.setUserAgentOverride").with("userAgent", agent).with("acceptLanguage", language);
    }

    static CdpCommand overrideLocale(@Nullable String locale) {
        return of("Emulation.setLocaleOverride").with("locale", locale);
    }

    static CdpCommand overrideTimezone(@Nullable String zone) {
        return of("Emulation.setTimezoneOverride").with("timezoneId", Objects.toString(zone, ""));
    }

    static CdpCommand overridePosition(Emulation.@Nullable Position position) {
        return position == null
                ? of("Emulation.clearGeolocationOverride")
                : of("Emulation.setGeolocationOverride")
                        .with("latitude", position.latitude())
                        .with("longitude", position.longitude())
                        .with("accuracy", 10);
    }

    static CdpCommand emulateOffline(boolean offline) {
        return of("Network.emulateNetworkConditions")
                .with("offline", offline)
                .with("latency", 0)
                .with("downloadThroughput", -1)
                .with("uploadThroughput", -1);
    }

    static CdpCommand setPermission(
            String origin, Emulation.Permission permission, boolean granted, @Nullable String context) {
        return of("Browser.setPermission")
                .with("permission", Map.of("name", permission.toString()))
                .with("setting", granted ? "granted" : "prompt")
                .with("origin", origin)
                .with("browserContextId", context);
    }

    static CdpCommand printToPdf() {
        return of("Page.printToPDF").with("printBackground", true).with("preferCSSPageSize", true);
    }

    static CdpCommand askAboutCertificates(boolean on) {
        return of("Security.setOverrideCertificateErrors").with("override", on);
    }

    static CdpCommand handleCertificateError(int event, boolean accept) {
        return of("Security.handleCertificateError")
                .with("eventId", event)
                .with("action", accept ? "continue" : "cancel");
    }

    static CdpCommand disableCache(boolean disabled) {
        return of("Network.setCacheDisabled").with("cacheDisabled", disabled);
    }

    static CdpCommand enableFetch(List<String> urlPatterns, boolean logins) {
        var patterns = urlPatterns.stream().map(one -> Map.of("urlPattern", one));
        return of("Fetch.enable").with("patterns", patterns.toList()).with("handleAuthRequests", logins);
    }

    static CdpCommand fulfillRequest(String request, RequestRoute.Action.Reply reply) {
        var headers =
                reply.headers().entrySet().stream().map(one -> Map.of("name", one.getKey(), "value", one.getValue()));
        // The browser refuses a status that it has no words for.
        return of("Fetch.fulfillRequest")
                .with("requestId", request)
                .with("responseCode", reply.status())
                .with("responsePhrase", reply.status() == 200 ? "OK" : "Status " + reply.status())
                .with("responseHeaders", headers.toList())
                .with("body", Base64.getEncoder().encodeToString(reply.body().getBytes(UTF_8)));
    }

    static CdpCommand provideLogin(String request, HttpLogin login) {
        return answerChallenge(
                request,
                Map.of("response", "ProvideCredentials", "username", login.username(), "password", login.password()));
    }

    /** Unless it is cancelled, a visible browser asks the person. */
    static CdpCommand withholdLogin(String request, boolean cancel) {
        return answerChallenge(request, Map.of("response", cancel ? "CancelAuth" : "Default"));
    }

    private static CdpCommand answerChallenge(String request, Map<String, String> answer) {
        return of("Fetch.continueWithAuth").with("requestId", request).with("authChallengeResponse", answer);
    }

    static CdpCommand continueRequest(String request) {
        return of("Fetch.continueRequest").with("requestId", request);
    }

    static CdpCommand failRequest(String request, String reason) {
        return of("Fetch.failRequest").with("requestId", request).with("errorReason", reason);
    }

    /** {@code buttons} and {@code modifiers} are the bits of those that are held. */
    static CdpCommand mouseEvent(
            String type, double x, double y, String button, int clicks, int buttons, int modifiers) {
        return mouseEvent(type, x, y, modifiers)
                .with("button", button)
                .with("buttons", buttons)
                .with("clickCount", clicks)
                .with("force", buttons == 0 ? 0 : 0.5);
    }

    private static CdpCommand mouseEvent(String type, double x, double y, int modifiers) {
        return of("Input.dispatchMouseEvent")
                .with("type", type)
                .with("x", x)
                .with("y", y)
                .with("modifiers", modifiers);
    }

    static CdpCommand wheelEvent(double x, double y, int deltaX, int deltaY, int modifiers) {
        return mouseEvent("mouseWheel", x, y, modifiers).with("deltaX", deltaX).with("deltaY", deltaY);
    }

    static CdpCommand keyEvent(WebKey key, boolean down, int modifiers) {
        String text = down && (modifiers & ~WebKey.SHIFT) == 0 ? key.text() : "";
        return of("Input.dispatchKeyEvent")
                .with("type", !down ? "keyUp" : text.isEmpty() ? "rawKeyDown" : "keyDown")
                .with("key", key.key())
                .with("code", key.code())
                .with("windowsVirtualKeyCode", key.number())
                .with("location", key.location() == WebKey.KEYPAD ? 0 : key.location())
                .with("isKeypad", key.location() == WebKey.KEYPAD)
                .with("text", text)
                .with("unmodifiedText", text)
                .with("commands", down ? key.commands(modifiers) : null)
                .with("modifiers", key.shifted() ? modifiers | WebKey.SHIFT : modifiers);
    }

    static CdpCommand insertText(String text) {
        return of("Input.insertText").with("text", text);
    }

    /** Durable bodies outlast a navigation, and are kept also when the page never reads them. */
    static CdpCommand enableNetwork() {
        return of("Network.enable")
                .with("enableDurableMessages", true)
                .with("maxTotalBufferSize", HttpBody.MOST_BYTES_IN_ALL)
                .with("maxResourceBufferSize", HttpBody.MOST_BYTES)
                .with("maxPostDataSize", NetworkExchange.KEPT_BODY_CHARS);
    }

    static CdpCommand getRequestBody(String request) {
        return of("Network.getRequestPostData").with("requestId", request);
    }

    static CdpCommand getResponseBody(String request) {
        return of("Network.getResponseBody").with("requestId", request);
    }

    static CdpCommand bypassServiceWorkers(boolean bypass) {
        return of("Network.setBypassServiceWorker").with("bypass", bypass);
    }

    static CdpCommand captureScreenshot(BrowserTab.@Nullable Area area, @Nullable Integer jpegQuality) {
        return of("Page.captureScreenshot")
                .with("format", jpegQuality == null ? "png" : "jpeg")
                .with("quality", jpegQuality)
                .with("clip", area == null ? null : clipOf(area))
                .with("captureBeyondViewport", area != null)
                .with("optimizeForSpeed", true);
    }

    private static Map<String, Number> clipOf(BrowserTab.Area area) {
        return Map.of("x", area.x(), "y", area.y(), "width", area.width(), "height", area.height(), "scale", 1);
    }

    static CdpCommand createIsolatedWorld(String frame) {
        return of("Page.createIsolatedWorld").with("frameId", frame).with("worldName", "deskhand");
    }

    static CdpCommand addScriptToNewDocuments(String source) {
        return of("Page.addScriptToEvaluateOnNewDocument").with("source", source);
    }

    static CdpCommand removeScriptFromNewDocuments(String identifier) {
        return of("Page.removeScriptToEvaluateOnNewDocument").with("identifier", identifier);
    }

    static CdpCommand enableLifecycleEvents() {
        return of("Page.setLifecycleEventsEnabled").with("enabled", true);
    }

    static CdpCommand handleDialog(boolean accept, @Nullable String text) {
        return of("Page.handleJavaScriptDialog").with("accept", accept).with("promptText", text);
    }

    static CdpCommand interceptFileChoosers(boolean on) {
        return of("Page.setInterceptFileChooserDialog").with("enabled", on);
    }

    static CdpCommand navigate(String url) {
        return of("Page.navigate").with("url", url);
    }

    static CdpCommand navigateToHistoryEntry(int entry) {
        return of("Page.navigateToHistoryEntry").with("entryId", entry);
    }

    static CdpCommand evaluate(String expression, @Nullable Integer world) {
        return of("Runtime.evaluate").with("expression", expression).with("contextId", world);
    }

    /** With the console's own functions, and unheard by the page's error handlers. */
    static CdpCommand evaluateWithConsoleApi(String expression, int world) {
        return evaluate(expression, world).with("includeCommandLineAPI", true).with("silent", true);
    }

    /** As if a person had typed it into the console. What it makes is kept until its group is released. */
    static CdpCommand evaluateAsUser(String expression, String objectGroup) {
        return evaluate(expression, null)
                .with("objectGroup", objectGroup)
                .with("replMode", true)
                .with("awaitPromise", true)
                .with("userGesture", true);
    }

    /** {@code argument} is a value that JSON can hold. */
    static CdpCommand callFunctionOn(String object, String function, Object argument) {
        return callFunctionOn(object, function).with("arguments", List.of(Map.of("value", argument)));
    }

    private static CdpCommand callFunctionOn(String object, String function) {
        return of("Runtime.callFunctionOn")
                .with("objectId", object)
                .with("functionDeclaration", function)
                .with("awaitPromise", true);
    }

    /** Its result comes as JSON, not as an object's id. */
    static CdpCommand callFunctionAsUser(String object, String function) {
        return callFunctionOn(object, function).with("returnByValue", true).with("userGesture", true);
    }

    static CdpCommand releaseObject(String object) {
        return of("Runtime.releaseObject").with("objectId", object);
    }

    static CdpCommand releaseObjectGroup(String group) {
        return of("Runtime.releaseObjectGroup").with("objectGroup", group);
    }

    static CdpCommand getCookies(@Nullable String context) {
        return of("Storage.getCookies").with("browserContextId", context);
    }

    static CdpCommand setCookies(List<BrowserCookie> cookies, @Nullable String context) {
        return of("Storage.setCookies").with("cookies", cookies).with("browserContextId", context);
    }

    static CdpCommand clearCookies(@Nullable String context) {
        return of("Storage.clearCookies").with("browserContextId", context);
    }

    static CdpCommand activateTarget(String target) {
        return of("Target.activateTarget").with("targetId", target);
    }

    static CdpCommand attachToTarget(String target) {
        return of("Target.attachToTarget").with("targetId", target).with("flatten", true);
    }

    /** Attaches to new tabs, or else to new frames and workers, and holds each before it runs or loads. */
    static CdpCommand autoAttach(boolean toTabs) {
        return of("Target.setAutoAttach")
                .with("autoAttach", true)
                .with("waitForDebuggerOnStart", true)
                .with("flatten", true)
                .with("filter", toTabs ? List.of(Map.of("type", "page")) : null);
    }

    static CdpCommand closeTarget(String target) {
        return of("Target.closeTarget").with("targetId", target);
    }

    static CdpCommand createTarget(@Nullable String context, boolean inOwnWindow) {
        return of("Target.createTarget")
                .with("url", "about:blank")
                .with("browserContextId", context)
                .with("newWindow", inOwnWindow ? true : null);
    }

    static CdpCommand detachFrom(CdpSession session) {
        return of("Target.detachFromTarget").with("sessionId", session.id());
    }

    private CdpCommand with(String name, @Nullable Object value) {
        if (value != null) {
            params.putPOJO(name, value);
        }
        return this;
    }
}
