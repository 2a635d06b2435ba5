package dev.deskhand.acceptance.iii;

import static dev.deskhand.testkit.iii.BusEngineDouble.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.iii.IiiSdkClient;
import dev.deskhand.testkit.iii.SandboxServiceDouble;
import dev.deskhand.ui.geometry.Point;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The {@code iii} sandbox provider, with a real client serving {@code sandbox::*} from real bubblewrap guests. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class BusGuestIT {
    @AutoClose
    private final BusFixture bus = new BusFixture(640, 480);

    private final IiiSdkClient client = bus.client;
    private final SandboxServiceDouble guests = new SandboxServiceDouble(bus.scratch, client);
    private ChildProcess worker = bus.worker();

    @AfterEach
    void stoppingLeavesNoGuest() {
        bus.stopAll();
        assertThat(guests.running()).isEmpty();
    }

    @Test
    void aGuestIsSeenAndDrivenAndOutlivesACrashOfTheWorker() {
        bus.services.configure(
                "{sandbox_image: 'desktop', sandbox_width: 1400, sandbox_height: 700, sandbox_network: false}");
        JsonNode started = client.call("computer::sessions::start", "{endpoint: 'ws://127.0.0.1:1'}");
        String id = started.path("session_id").asString();
        String guest = guests.running().iterator().next();
        assertThat(started.path("endpoint").asString()).isEqualTo("sandbox:" + guest);
        assertThat(started.path("screen")).isEqualTo(TestArguments.of("{width: 1400, height: 700}"));
        assertThat(started.at("/semantic/supported").asBoolean()).isFalse();
        assertThat(((ObjectNode) guests.created().getLast()).without("_caller_worker_id"))
                .isEqualTo(TestArguments.of("{image: 'desktop', network: false, idle_timeout_secs: 86400}"));

        launch(
                guest,
                ProbeWindow.titled("Inside")
                        .at(100, 100)
                        .target("red", 200, 100, 16, 0xFF0000)
                        .command(SandboxServiceDouble.SHARED + "/probe"));
        ProbeWindow probe = ProbeWindow.reading(bus.scratch.workspace().resolve("probe"));
        Point red = patiently()
                .ignoreException(AssertionError.class)
                .until(() -> BusFixture.redIn(screenshot(id)), Objects::nonNull);
        act(id, "action: 'click', x: " + red.x() + ", y: " + red.y());
        assertThat(probe.awaitEvents("press", 1).getFirst().target()).isEqualTo("red");
        act(id, "action: 'drag', x: 150, y: 200, to_x: 250, to_y: 260, button: 'other'");
        patiently()
                .untilAsserted(() -> assertThat(probe.events("release"))
                        .anyMatch(up -> up.name().equals("left") && up.screenX() == 250 && up.screenY() == 260));
        act(id, "action: 'scroll', x: 200, y: 200, scroll_y: -2");
        assertThat(probe.awaitEvents("scroll", 2))
                .extracting(ProbeWindow.Event::name)
                .containsExactly("up", "up");
        String text = "--help $(id) `x` 'a' \"b\"\tÜñЖ日\n" + "0123456789".repeat(5);
        client.call("computer::act", "{session_id: %s, action: 'type', text: %s}", id, text.replace("\n", "\r\n"));
        probe.awaitText(text);
        probe.forget();
        for (String keys : List.of("'cmd', 'pgdn'", "'ctrl', ','", "'KP_Begin'")) {
            act(id, "action: 'press', keys: [" + keys + "]");
        }
        patiently()
                .untilAsserted(() -> assertThat(probe.events("key"))
                        .extracting(ProbeWindow.Event::name)
                        .containsSubsequence("Page_Down", "comma", "KP_Begin"));
        assertThat(client.error("computer::act", "{session_id: %s, action: 'press', keys: ['nokey']}", id))
                .contains("is not a key");
        assertThat(client.error("computer::find", "{session_id: %s, selector: '*'}", id))
                .startsWith("unsupported_session");
        assertThat(client.call("computer::observe", "{session_id: %s, include_a11y: true}", id)
                        .at("/content/1/text")
                        .asString())
                .contains("\na11y tree unavailable: unsupported_session: ");

        worker.handle().destroyForcibly();
        worker.exit().join();
        worker = bus.worker();
        assertThat(guests.running()).containsExactly(guest);
        assertThat(BusFixture.redIn(screenshot(id))).isEqualTo(red);
        client.call("computer::screencast::start", "{session_id: %s}", id);
        patiently()
                .until(() ->
                        client.call("computer::frame", "{session_id: %s}", id).has("frame"));
    }

    @Test
    @Tag("heavy")
    void aPictureLargerThanTheServicesOutputLimitArrivesWholeAndALostGuestEndsItsSession() {
        bus.services.configure("{screenshot_quality: 100}");
        String id = bus.start("{image: 'desktop'}");
        String guest = guests.running().iterator().next();
        launch(guest, List.of("sh", "-c", "head -c 3072000 /dev/urandom | display -size 1280x800 -depth 8 rgb:-"));
        JsonNode data = patiently()
                .until(
                        () -> client.call("computer::screenshot", "{session_id: %s}", id)
                                .at("/content/0/data"),
                        found -> found.asString().length() > 1 << 20);
        assertThat(BusFixture.pictureIn(data).getHeight()).isEqualTo(800);
        assertThat(data.binaryValue()).endsWith(0xFF, 0xD9);
        client.call("sandbox::stop", "{sandbox_id: %s}", guest);
        assertThat(client.error("computer::screenshot", "{session_id: %s}", id)).contains("S002");
        patiently()
                .until(() -> bus.sessions().isEmpty() && bus.services.sessions().isEmpty());
    }

    @Test
    void filesGoInAndComeOutWholeOfAGuestWithTheConfiguredLifetime() throws IOException {
        bus.services.configure("{sandbox_idle_timeout_secs: 77}");
        String id = bus.start("{image: 'desktop'}");
        assertThat(guests.created().getLast().path("idle_timeout_secs").asInt()).isEqualTo(77);
        byte[] content = new byte[1_500_001];
        new Random(7).nextBytes(content);
        Path workspace = bus.scratch.workspace();
        Files.write(workspace.resolve("in.bin"), content);
        Files.write(workspace.resolve("empty"), new byte[0]);
        String odd = "sub dir/-it's $(odd) é.bin";
        String request = "{session_id: %s, timeout_ms: 120000, action: %s, path: %s, name: %s}";

        client.call("computer::files", request, id, "put", "in.bin", odd);
        client.call("computer::files", request, id, "put", "empty", "empty");
        client.call(
                "sandbox::exec",
                "{sandbox_id: %s, cmd: 'sh', args: ['-c', %s], timeout_ms: 60000}",
                guests.running().iterator().next(),
                "cp ~/exchange/sub*/* " + SandboxServiceDouble.SHARED + "/seen.bin");
        assertThat(workspace.resolve("seen.bin")).hasBinaryContent(content);
        assertThat(client.call("computer::files", "{session_id: %s, action: 'list'}", id)
                        .path("files"))
                .isEqualTo(TestArguments.of("{files: [{name: 'empty', bytes: 0}, {name: %s, bytes: 1500001}]}", odd)
                        .path("files"));

        client.call("computer::files", request, id, "get", "out.bin", odd);
        client.call("computer::files", request, id, "get", "none.bin", "empty");
        assertThat(workspace.resolve("out.bin")).hasBinaryContent(content);
        assertThat(workspace.resolve("none.bin")).isEmptyFile();
        assertThat(client.error("computer::files", request, id, "get", "x", "absent"))
                .contains("file_not_found");
        assertThat(client.error("computer::files", request, id, "put", "empty", "sub dir"))
                .contains("storage_error");
        assertThat(client.error("computer::files", request, "native", "put", "empty", "x"))
                .contains("unknown session");
    }

    @Test
    void aGuestThatCannotServeOrLiesIdleIsStopped() {
        bus.services.configure("{idle_stop_ms: 1}");
        assertThat(client.error("computer::sessions::start", "{image: 'unknown'}"))
                .contains("S100");
        assertThat(client.error("computer::sessions::start", "{image: 'bare'}")).contains("the image lacks xdotool");
        assertThat(guests.running()).isEmpty();
        var stopped = client.listen("computer::session-stopped", "{}");
        bus.start("{image: 'desktop'}");
        patiently().until(() -> !stopped.events().isEmpty());
        assertThat(stopped.events().getFirst().path("reason").asString()).isEqualTo("idle");
    }

    @Test
    @Tag("heavy")
    void aWorkerThatIsAskedToEndStopsItsGuests() {
        bus.services.configure("{}");
        bus.start("{image: 'desktop'}");
        worker.handle().destroy();
        worker.exit().join();
        assertThat(guests.running()).isEmpty();
        worker = bus.worker();
        assertThat(bus.services.sessions()).isEmpty();
    }

    private void launch(String guest, List<String> command) {
        List<String> arguments = Stream.concat(
                        Stream.of("-c", "setsid \"$@\" </dev/null >/dev/null 2>&1 &", "sh"), command.stream())
                .toList();
        client.call(
                "sandbox::exec",
                "{sandbox_id: %s, cmd: 'sh', args: %s, env: {DISPLAY: ':0'}, timeout_ms: 10000}",
                guest,
                arguments);
    }

    private void act(String id, String fields) {
        client.call("computer::act", "{session_id: %s, " + fields + "}", id);
    }

    private BufferedImage screenshot(String id) {
        return BusFixture.pictureIn(
                client.call("computer::screenshot", "{session_id: %s}", id).at("/content/0/data"));
    }
}
