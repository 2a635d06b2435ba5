package dev.deskhand.acceptance.iii;

import static dev.deskhand.testkit.iii.BusEngineDouble.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.options.BoundingBox;
import com.sun.net.httpserver.HttpServer;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.iii.IiiSdkClient;
import dev.deskhand.ui.geometry.Point;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The page and the cards that the worker injects, in real Chromium under a stand-in console with real React. */
class BusConsolePageIT {
    private static final String HOSTILE = "<img src=x onerror=window.hacked=1>";

    @AutoClose
    private final BusFixture bus = new BusFixture(1600, 1000);

    @AutoClose
    private final Playwright playwright =
            Playwright.create(new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));

    private final IiiSdkClient client = bus.client;
    private final Map<String, JsonNode> served = new ConcurrentHashMap<>();
    private final List<String> complaints = new CopyOnWriteArrayList<>();

    @Test
    void aPersonWatchesAndDrivesASessionAndCallsShowAsCards() throws IOException {
        ProbeWindow probe = ProbeWindow.titled(HOSTILE)
                .at(300, 200)
                .size(700, 450)
                .target("red", 300, 200, 30, 0xFF0000)
                .start(bus.display);
        for (String type : List.of("console:script", "console:style")) {
            client.provide(type, binding -> {
                if (binding.has("config")) {
                    served.put(
                            "/ui/" + binding.at("/config/path").asString(),
                            client.call(binding.path("function_id").asString(), "%s", binding.path("config")));
                }
            });
        }
        ChildProcess worker = bus.worker();
        patiently().until(() -> served.size() == 2);
        assertThat(client.error("computer::ui-content", "{path: '../x'}")).startsWith("invocation_failed");
        HttpServer console = serveConsole();
        try {
            Page page = open(console);
            page.getByText("No session is running.").waitFor();
            page.getByText("Start session").click();
            page.locator("[data-keybindings-standdown] .viewport-frame[data-live]")
                    .waitFor();
            drive(page, probe);
            showCards(page, probe);
            editSettings(page);
            page.screenshot(new Page.ScreenshotOptions()
                    .setFullPage(true)
                    .setPath(SourceTree.root().resolve("acceptance/target/iii-console.png")));

            worker.close();
            page.getByText("No picture").waitFor();
            bus.worker();
            page.locator(".viewport-frame[data-live]").waitFor();
            String second = bus.start("{}");
            page.getByLabel("Stop c1").click();
            page.locator("[aria-current=true]:has-text('" + second + "')").waitFor();
            patiently().until(this::casting, List.of("true")::equals);
            page.evaluate("unload()");
            patiently().until(this::casting, List.of("false")::equals);
            assertThat(client.call("double::bindings", "{}").findValuesAsString("trigger_type"))
                    .noneMatch(type -> type.startsWith("computer::"));
            assertThat(complaints).isEmpty();
        } finally {
            console.stop(0);
        }
    }

    private static void drive(Page page, ProbeWindow probe) {
        String url = (String) page.evaluate("document.querySelector('canvas').toDataURL()");
        Point red = BusFixture.redIn(BusFixture.pictureIn(Json.tree(url.substring(url.indexOf(',') + 1))));
        BoundingBox box = page.locator("canvas").boundingBox();
        page.mouse().click(box.x + red.x() * box.width / 1280, box.y + red.y() * box.height / 800);
        assertThat(probe.awaitEvents("press", 1).getFirst().target()).isEqualTo("red");
        page.mouse().wheel(0, -200);
        assertThat(probe.awaitEvents("scroll", 2))
                .extracting(ProbeWindow.Event::name)
                .containsOnly("up");
        page.keyboard().type("In order?");
        page.keyboard().press("Backspace");
        page.keyboard().type(", please");
        probe.awaitText("In order, please");
        patiently()
                .until(() -> !page.evaluate("document.querySelector('canvas').toDataURL()")
                        .equals(url));
    }

    private static void showCards(Page page, ProbeWindow probe) {
        long pid = probe.process().pid();
        show(page, "['computer::act', {session_id: 'c1', action: 'type', text: 'hunter2'}]");
        show(page, "['computer::find', {session_id: 'c1', app_pid: %s, selector: 'window'}]", pid);
        show(page, "['computer::run', {session_id: 'c1', app_pid: %s, goal: 'g'}]", pid);
        show(page, "['computer::sessions::list', {}]");
        show(page, "['computer::screenshot', {session_id: 'c9'}]");
        show(page, "['computer::screenshot', {session_id: 'c1'}]");
        page.waitForFunction("document.querySelector('#chat img')?.naturalWidth === 1280");
        assertThat(page.locator("#chat").innerText())
                .contains("type 7 chars", HOSTILE, "judge_unavailable", "c1: native · linux · 1280×800")
                .doesNotContain("hunter2");
        assertThat(page.locator("#chat .plain").count()).isOne();
        assertThat(page.evaluate("window.hacked")).isNull();
        assertThat(page.evaluate("getComputedStyle(outside).display"))
                .as("a rule outside the worker's scope")
                .isEqualTo("block");
    }

    private void editSettings(Page page) {
        page.evaluate(
                "entry => edit(JSON.parse(entry), {computer: {os: 'other', unknown: 1}})",
                bus.services.registered().toString());
        assertThat(page.locator("#settings input").count()).isEqualTo(18);
        page.getByLabel("screencast_fps").fill("5");
        page.getByLabel("sandbox_image").fill("desktop");
        page.getByLabel("sandbox_network").uncheck();
        page.getByLabel("Label recorded").fill("");
        assertThat(Json.parse((String) page.evaluate("draft")))
                .isEqualTo(
                        TestArguments.of(
                                "{computer: {unknown: 1, screencast_fps: 5, sandbox_image: 'desktop', sandbox_network: false}}"));
    }

    private static void show(Page page, String call, Object... values) {
        page.evaluate(
                "call => callAndShow(JSON.parse(call))",
                TestArguments.of(call, values).toString());
    }

    private List<String> casting() {
        return client.call("computer::sessions::list", "{}").findValuesAsString("screencast_active");
    }

    private Page open(HttpServer console) {
        Browser browser = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(
                                bus.scratch.environment().program("chromium").orElseThrow())
                        .setEnv(bus.scratch.environment().variables()));
        Page page = browser.newPage();
        page.setDefaultTimeout(60_000);
        page.onPageError(complaints::add);
        page.onConsoleMessage(message -> {
            if (message.type().equals("error")) {
                complaints.add(message.text());
            }
        });
        page.navigate(
                "http://127.0.0.1:" + console.getAddress().getPort() + "/console.html?engine=" + bus.engine.url());
        return page;
    }

    private HttpServer serveConsole() throws IOException {
        for (String file : List.of(
                "acceptance/src/test/resources/iii/console.html",
                "acceptance/src/test/resources/iii/console.js",
                "node_modules/react/umd/react.development.js",
                "node_modules/react-dom/umd/react-dom.development.js")) {
            served.put(
                    file.substring(file.lastIndexOf('/')).replace(".development", ""),
                    Json.object()
                            .put("content", Files.readString(SourceTree.root().resolve(file)))
                            .put("content_type", file.endsWith(".js") ? "text/javascript" : "text/html"));
        }
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        served.forEach((path, asset) -> server.createContext(path, exchange -> {
            try (exchange) {
                exchange.getResponseHeaders()
                        .set("Content-Type", asset.path("content_type").asString());
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody()
                        .write(asset.path("content").asString().getBytes(UTF_8));
            }
        }));
        server.start();
        return server;
    }
}
