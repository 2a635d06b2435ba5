package dev.deskhand.acceptance.flow;

import static dev.deskhand.acceptance.run.JudgeAnswers.choosing;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.testkit.OrderForm;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.ScriptedModel;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.TestDisplay;
import dev.deskhand.testkit.ToolClient;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import tools.jackson.databind.JsonNode;

/** Flows recorded on a real desktop and a real page, and replayed by the built command. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FlowIT {
    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    private final TestDisplay display = TestDisplay.start(scratch);
    private final AssembledProduct product = new AssembledProduct();
    private ToolClient agent;

    @BeforeEach
    void connect() {
        agent = ToolClient.of(
                product.toolbox().connect(display.caller(UUID.randomUUID().toString())));
    }

    @AfterAll
    void close() {
        product.close();
    }

    @Test
    void aFlowReplaysAfterItsWindowHasMovedAndGrownAndFailsClearlyWithoutItsButton() throws IOException {
        try (var form = new OrderForm(display, "order")) {
            agent.ok("flow_record", "{action: 'start', path: 'flows/order.yaml'}");
            click("text_field[name='Name']", "left");
            agent.ok("computer_type", "{text: 'Ada'}");
            click("text_field[name='Key']", "left");
            agent.ok("computer_type", "{text: 'hunter22'}");
            agent.call("computer_act", "{action: 'invoke', app_name: 'order', selector: %s}", "button[name='Locked']")
                    .failedWith("not_actionable");
            agent.ok(
                    "batch",
                    "{steps: [{tool: 'computer_act', args: {action: 'toggle', ref: %s}}, {tool: 'computer_screenshot'}]}",
                    element("check_box").path("ref"));
            click("*[name='Pad']", "right");
            click("button[name='Save']", "left");
            form.awaitSaid("Save pressed");
            element("*[name='Saved for Ada']");
            assertThat(agent.ok("flow_record", "{action: 'save'}").text()).contains("--input key=TEXT");
        }
        Path file = scratch.workspace().resolve("flows/order.yaml");
        String text = Files.readString(file);
        assertThat(text)
                .contains("version: 1", "name: \"Ada\"", "selector: \"button[name='Save']\"", "Saved for ${name}")
                .doesNotContain("hunter22", "Locked", "ref", "window_id");
        Files.write(file, ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(StandardCharsets.UTF_16LE));

        try (var form = new OrderForm(display, "order")) {
            assertThat(replay("flows/order.yaml").errors()).contains("input key has no default");
            JsonNode window = agent.ok("computer_windows", "{}").metadata().at("/windows/0/id");
            agent.ok("computer_window", "{window_id: %s, action: 'move', x: 20, y: 40, w: 700, h: 700}", window);
            ScratchUser.Ran ran = scratch.attempt(
                    display.environment().with("DESKHAND_INPUT_KEY", "swordfish"),
                    SourceTree.launcher().toString(),
                    "replay",
                    "flows/order.yaml",
                    "--input",
                    "name=O'Hara");
            assertThat(ran.code()).as("%s%n%s", ran, text).isZero();
            assertThat(ran.output()).doesNotContain("swordfish");
            form.awaitSaid("Name=O'Hara", "Key=swordfish", "Urgent=true", "Pad 3 at 160,25", "Save pressed");
        }
        try (var form = new OrderForm(display, "order", "changed")) {
            ScratchUser.Ran ran = replay("flows/order.yaml", "--input", "key=x", "--timeout-ms", "1000");
            int line = (int) text.substring(0, text.indexOf("button[name='Save']"))
                    .lines()
                    .count();
            assertThat(ran.code()).isOne();
            assertThat(Integer.parseInt(ran.errors().replaceFirst(".*order.yaml line (\\d+).*", "$1")))
                    .isBetween(line - 3, line);
            assertThat(ran.errors()).contains("element_not_found", "button[name='Save']");
            assertThat(pictureIn(ran).getWidth()).isEqualTo(1280);
            assertThat(form.said()).contains("Urgent=true").noneMatch(said -> said.startsWith("Save"));
        }
    }

    @Test
    void aFinishedRunIsSavedWithACheckOfItsOutcome() throws IOException {
        try (var model = new ScriptedModel();
                var _ = new OrderForm(display, "order")) {
            scratch.configure("computer:\n  judge: {model: m, url: '" + model.url() + "'}\n");
            connect();
            agent.call("flow_record", "{action: 'save'}").failedWith("invalid_arguments");
            model.script(choosing("TYPE_TEXT text_field \"Name\"", "CLICK button \"Save\"", "DONE", "DONE"));
            agent.ok("computer_run", "{goal: 'Save', app_name: 'order', inputs: {Name: 'Grace'}}");
            ScratchUser.write(scratch.workspace().resolve("compose.yaml"), "services: {}\n");
            agent.call("flow_record", "{action: 'save', path: 'compose.yaml'}").failedWith("invalid_arguments");
            agent.call("flow_record", "{action: 'save', path: '../out.yaml'}").failedWith("invalid_arguments");
            agent.ok("flow_record", "{action: 'save', path: 'run.yaml'}");
        }
        assertThat(Files.readString(scratch.workspace().resolve("run.yaml")))
                .contains("- check:", "static_text[name='Saved for ${name}']");
        try (var form = new OrderForm(display, "order")) {
            assertThat(replay("run.yaml").output()).endsWith("All 3 steps worked.\n");
            form.awaitSaid("Name=Grace", "Save pressed");
        }
    }

    @Test
    void aPagesFlowNamesItsElementsExactlyAndKeepsNoPassword() throws IOException {
        var button = new AtomicReference<>("Send");
        var received = new CopyOnWriteArrayList<String>();
        HttpServer site = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        site.createContext("/", exchange -> {
            try (exchange) {
                String posted = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
                received.addAll(posted.lines().toList());
                exchange.getResponseHeaders().set("Content-Type", "text/html");
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody()
                        .write((posted.isEmpty()
                                        ? "<form method=post><label>User <input name=u></label><input name=p type=password><button>"
                                                + button + "</button></form>"
                                        : "Welcome, " + posted.split("[=&]")[1])
                                .getBytes(UTF_8));
            }
        });
        site.start();
        try {
            agent.ok(
                    "browse_open",
                    "{url: %s}",
                    "http://127.0.0.1:" + site.getAddress().getPort() + "/");
            agent.ok("flow_record", "{action: 'start'}");
            List<String> refs = Pattern.compile("(?:textbox|button).*?ref=(e\\d+)")
                    .matcher(agent.ok("browse_snapshot", "{}").text())
                    .results()
                    .map(found -> found.group(1))
                    .toList();
            agent.ok("browse_type", "{target: %s, text: 'ada'}", refs.get(0));
            agent.ok("browse_type", "{target: %s, text: 'hunter22'}", refs.get(1));
            agent.ok("browse_click", "{target: 'Send', observe: 'changes'}");
            agent.ok("browse_wait", "{text: 'Welcome, ada'}");
            String file = agent.ok("flow_record", "{action: 'save'}").string("path");
            agent.ok("browse_close", "{}");
            assertThat(Files.readString(Path.of(file)))
                    .contains("- browse_open:", "user: \"ada\"", "Welcome, ${user}")
                    .doesNotContain("hunter22", "observe");

            ScratchUser.Ran ran =
                    replay(file, "--input", "user=grace", "--input", "p=swordfish", "--timeout-ms", "30000");
            assertThat(ran.code()).as("%s", ran).isZero();
            button.set("Send to everyone");
            ran = replay(file, "--input", "p=swordfish", "--timeout-ms", "3000");
            assertThat(ran.errors()).contains("element_not_found: step 4 of 5");
            assertThat(pictureIn(ran)).isNotNull();
            assertThat(received).containsExactly("u=ada&p=hunter22", "u=grace&p=swordfish");
        } finally {
            site.stop(0);
        }
    }

    @Test
    @Tag("heavy")
    void whatWasDoneInASandboxIsReplayedInOneAlsoWithoutElements() throws IOException {
        agent = ToolClient.of(
                product.toolbox().connect(display.caller("confined").sandboxOnly(true)));
        agent.ok("flow_record", "{action: 'start'}");
        agent.ok("computer_start", "{network: false, timeout_ms: 60000}");
        JsonNode bounds = agent.ok(
                        "computer_launch", "{command: ['xterm', '-T', 'Shell', '-e', 'sh'], timeout_ms: 60000}")
                .metadata()
                .path("bounds");
        agent.ok(
                "computer_click",
                "{x: %s, y: %s}",
                bounds.path("x").asInt() + 30,
                bounds.path("y").asInt() + 40);
        agent.ok("computer_type", "{text: %s}", "touch exchange/recorded\n");
        String file = agent.ok("flow_record", "{action: 'save'}").string("path");
        agent.ok("computer_stop", "{}");
        String text = Files.readString(Path.of(file));
        assertThat(text)
                .containsSubsequence("image: desktop", "computer_launch", "action: resize", "at: {x: 30, y: 40}")
                .doesNotContain("touch");
        Files.writeString(Path.of(file), text + "  - computer_focus: {window: {title: Finished}}\n");
        ScratchUser.Ran ran = replay(file, "--input", "text=touch exchange/replayed; printf '\\033]2;Finished\\007'\n");
        assertThat(ran.code()).as("%s", ran).isZero();
        try (Stream<Path> files = Files.walk(scratch.workspace())) {
            assertThat(files).anyMatch(path -> path.endsWith("replayed"));
        }
    }

    /** Clicks by pixels, which a second caller looks up so that the recording holds no search. */
    @Test
    void aClickOnATextIsKeptAsThatTextAndReplayed() throws IOException {
        try (var form = new OrderForm(display, "order")) {
            agent.ok("computer_wait", "{text: 'Count', timeout_ms: 60000}");
            agent.ok("flow_record", "{action: 'start', path: 'flows/text.yaml'}");
            agent.ok("computer_click", "{text: 'Count', timeout_ms: 60000}");
            form.awaitSaid("Count pressed");
            agent.ok("flow_record", "{action: 'save'}");
        }
        assertThat(Files.readString(scratch.workspace().resolve("flows/text.yaml")))
                .contains("text: Count")
                .doesNotContain(" x:");

        try (var form = new OrderForm(display, "order")) {
            ScratchUser.Ran ran = replay("flows/text.yaml", "--timeout-ms", "60000");
            assertThat(ran.code()).as("%s", ran).isZero();
            form.awaitSaid("Count pressed");
        }
    }

    private void click(String selector, String button) {
        JsonNode bounds = ToolClient.of(product.toolbox().connect(display.caller("onlooker")))
                .ok("computer_find", "{app_name: 'order', selector: %s, timeout_ms: 30000}", selector)
                .metadata()
                .at("/elements/0/bounds");
        agent.ok(
                "computer_click",
                "{x: %s, y: %s, button: %s}",
                bounds.path("x").asInt() + bounds.path("w").asInt() / 2,
                bounds.path("y").asInt() + bounds.path("h").asInt() / 2,
                button);
    }

    private JsonNode element(String selector) {
        return agent.ok("computer_find", "{app_name: 'order', selector: %s, timeout_ms: 30000}", selector)
                .metadata()
                .path("elements")
                .required(0);
    }

    private ScratchUser.Ran replay(String... arguments) {
        return scratch.deskhand(
                display.environment(),
                Stream.concat(Stream.of("replay"), Stream.of(arguments)).toArray(String[]::new));
    }

    private static BufferedImage pictureIn(ScratchUser.Ran ran) throws IOException {
        return ImageIO.read(
                Path.of(ran.errors().replaceFirst(".*Picture: ", "")).toFile());
    }
}
