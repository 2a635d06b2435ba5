package dev.deskhand.acceptance.examples;

import static dev.deskhand.testkit.TestWaits.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.testkit.RuntimeProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SharedRuntimeUser;
import dev.deskhand.testkit.SourceTree;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Runs each example as its README says. {@code PackagesIT} builds the Java one with Maven. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ExamplesIT {
    private final Path examples = SourceTree.root().resolve("examples");
    private final ScratchUser scratch = new ScratchUser();
    private final Environment user =
            scratch.environment().with("PATH", SourceTree.root() + ":" + System.getenv("PATH"));
    private final RuntimeProcess runtime = new RuntimeProcess(scratch, user);
    private final SharedRuntimeUser commands = new SharedRuntimeUser(scratch, user);

    @AfterAll
    void tidy() {
        try (scratch) {
            runtime.close();
        }
    }

    @Test
    void theShellScriptLeavesAPictureOfTheProgramAndNoDesktop() throws IOException {
        String said = scratch.run(user, examples + "/shell/picture-of.sh", "mousepad");

        BufferedImage picture = picture("picture.png");
        assertThat(said).contains("Mousepad");
        assertThat(picture.getWidth()).isEqualTo(800);
        assertThat(picture.getRGB(400, 300)).as("the editor's empty page").isEqualTo(0xFFFFFFFF);
        assertThat(runtime.get("/metrics").body()).contains("deskhand_sessions 0.0");
    }

    @Test
    void theRestClientPrintsAPageAsMarkdown() throws IOException {
        HttpServer site = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        site.createContext("/", exchange -> {
            try (exchange) {
                exchange.getResponseHeaders().add("Content-Type", "text/html");
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write("<h1>Opening hours</h1><p>Nine to five".getBytes(UTF_8));
            }
        });
        site.start();
        try {
            String page = scratch.run(
                    user.with("DESKHAND_URL", runtime.url().toString()),
                    "node",
                    examples + "/rest/read-page.mjs",
                    "http://127.0.0.1:" + site.getAddress().getPort());

            assertThat(page).contains("# Opening hours", "Nine to five");
        } finally {
            site.stop(0);
        }
    }

    @Test
    void theJavaProgramLeavesAPictureOfItsSandbox() throws IOException {
        scratch.run(
                user,
                System.getProperty("java.home") + "/bin/java",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                SourceTree.root() + "/target/dist/current/deskhand.jar",
                examples + "/java/src/main/java/Screenshot.java");

        assertThat(picture("screenshot.png").getWidth()).isEqualTo(800);
    }

    @Test
    void theRoleRefusesACardNumberAndSaysSoInANotice() {
        String install = "mkdir -p ~/.config/deskhand/roles && cp -r \"$0\"/roles/careful ~/.config/deskhand/roles/";
        scratch.run(user, "sh", "-c", install, examples.toString());

        ScratchUser.Ran card = commands.run(
                "call", "--sandbox", "--role", "careful", "computer_type", "{\"text\": \"4111 1111 1111 1111\"}");

        assertThat(card.errors()).contains("policy_denied", "looks like a card number");
        patiently()
                .untilAsserted(() -> assertThat(scratch.workspace().resolve("notices.jsonl"))
                        .content()
                        .contains("Careful stopped at a payment", "with computer_type")
                        .doesNotContain("4111 1111"));
        assertThat(commands.run("doctor", "--roles").output())
                .contains("careful")
                .doesNotContain("broken", "limited");
    }

    @Test
    void theFlowSavesItsInputAsANote() {
        ScratchUser.Ran replay = commands.run(
                "replay", "--sandbox", examples + "/flows/write-note.yaml", "--input", "text=Buy oat milk");

        assertThat(replay.code()).as(replay.errors()).isZero();
        assertThat(scratch.workspace().resolve("note.txt")).hasContent("Buy oat milk");
    }

    private BufferedImage picture(String name) throws IOException {
        return ImageIO.read(scratch.workspace().resolve(name).toFile());
    }
}
