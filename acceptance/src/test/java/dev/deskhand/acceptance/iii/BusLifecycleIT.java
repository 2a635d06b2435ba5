package dev.deskhand.acceptance.iii;

import static dev.deskhand.testkit.iii.BusEngineDouble.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.testkit.ExecutorProcess;
import dev.deskhand.testkit.OrderForm;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.iii.BusServiceDoubles;
import dev.deskhand.testkit.iii.IiiSdkClient;
import dev.deskhand.ui.geometry.Point;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import tools.jackson.databind.JsonNode;

/** The worker's configuration, its restarts, and a bus that goes away. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class BusLifecycleIT {
    @AutoClose
    private final BusFixture bus = new BusFixture(1280, 800);

    private final IiiSdkClient client = bus.client;
    private final BusServiceDoubles services = bus.services;
    private ChildProcess worker;

    @AfterEach
    void forgetEverything() {
        if (worker != null) {
            worker.close();
        }
        services.configurations().clear();
        services.sessions().clear();
        bus.scratch.configure("");
    }

    @Test
    void aFileSeedsTheSettingsWhichThenChangeLiveUnlessTheyAreBad() throws IOException {
        Files.write(
                bus.scratch.workspace().resolve("seed.yaml"),
                "\uFEFFcomputer:\r\n  max_screenshot_dimension: 640\r\n".getBytes(StandardCharsets.UTF_16LE));
        worker = bus.worker("--config", "seed.yaml");
        assertThat(services.configurations()
                        .get("computer")
                        .path("max_screenshot_dimension")
                        .asInt())
                .isEqualTo(640);
        String old = bus.start("{}");
        services.configure("{computer: {max_screenshot_dimension: 1, max_sessions: 3}}");
        String fresh = bus.start("{}");
        assertThat(List.of(widthOf(old), widthOf(fresh))).containsExactly(640, 320);

        services.configure("{max_sessions: 'many', idle_stop_ms: 1}");
        assertThat(widthOf(bus.start("{}"))).isEqualTo(320);
        assertThat(bus.sessions()).hasSize(3);
        assertThat(worker.lastErrors(5)).contains("max_sessions is not a whole number");

        var stopped = client.listen("computer::session-stopped", "{}");
        client.call("computer::screencast::start", "{session_id: %s}", old);
        services.configure("{idle_stop_ms: 1}");
        patiently().until(() -> stopped.events().size() == 2);
        assertThat(Json.array().addAll(stopped.events()).findValuesAsString("reason"))
                .containsOnly("idle");
        assertThat(bus.sessions()).containsExactly(old);
        assertThat(services.sessions()).containsOnlyKeys(old);
    }

    @Test
    void aLostBusLosesNoSessionRefOrBindingAndARestartLosesNoSession() {
        worker = bus.worker();
        try (var form = new OrderForm(bus.display, "order")) {
            String id = bus.start("{os: 'label'}");
            String save = bus.ref(id, "order", "button[name='Save']");
            var started = client.listen("computer::session-started", "{}");
            client.call("double::send", "{name: 'computer', text: '{not json'}");
            client.call("double::send", "{name: 'computer', text: %s}", "{\"type\":\"novelty\"}");
            client.call("double::cut", "{name: 'computer', bar: true}");
            assertThat(client.error("computer::sessions::list", "{}")).startsWith("function_not_found");
            services.configurations().put("computer", TestArguments.of("{max_screenshot_dimension: 400}"));
            client.call("double::admit", "{name: 'computer'}");
            client.awaitFunction("computer::ui-content");
            client.call("computer::act", "{session_id: %s, action: 'invoke', ref: %s}", id, save);
            form.awaitSaid("Save pressed");
            patiently().until(() -> {
                String other = bus.start("{}");
                int width = widthOf(other);
                client.call("computer::sessions::stop", "{session_id: %s}", other);
                return width == 400 && !started.events().isEmpty();
            });

            JsonNode record = services.sessions().get(id);
            assertThat(record.propertyNames())
                    .containsExactly("session_id", "endpoint", "os", "width", "height", "created_ms");
            var stopped = client.listen("computer::session-stopped", "{}");
            worker.close();
            assertThat(worker.exit().join()).isEqualTo(143);
            started.events().clear();
            services.sessions()
                    .put(
                            "c40",
                            TestArguments.of(
                                    "{session_id: 'c40', endpoint: 'native', os: 'linux', width: 1, height: 1, created_ms: 5}"));
            services.sessions()
                    .put("c41", TestArguments.of("{session_id: 'c41', endpoint: 'ftp://wrong', created_ms: 1}"));
            services.sessions().put("junk", TestArguments.of("[]"));
            worker = bus.worker();
            JsonNode listed = client.call("computer::sessions::list", "{}").path("sessions");
            assertThat(listed.findValuesAsString("session_id")).containsExactly("c40", id);
            assertThat(listed.path(1).path("created_ms")).isEqualTo(record.path("created_ms"));
            assertThat(listed.path(1).path("os").asString()).isEqualTo("label");
            assertThat(services.sessions()).doesNotContainKey("c41");
            assertThat(client.error("computer::act", "{session_id: %s, action: 'invoke', ref: %s}", id, save))
                    .startsWith("stale_ref");
            assertThat(started.events()).isEmpty();
            assertThat(stopped.events()).isEmpty();
            bus.stopAll();
            assertThat(bus.start("{}")).isEqualTo("c41");
        }
    }

    @Test
    void theUsersGatesAndPolicyHoldOnTheBusAndASecondWorkerIsTurnedAway() {
        ScratchUser.write(
                new UserFolders(bus.scratch.environment()).config().resolve("roles/viewer/role.yaml"),
                "name: Viewer\nprompt: Look.\ntools:\n  computer_type: false\n");
        bus.scratch.configure("computer:\n  allowed_images: []\n");
        worker = bus.worker("--role", "viewer", "--tools", "*,!computer_click");
        String id = bus.start("{}");
        client.call("computer::act", "{session_id: %s, action: 'move', x: 5, y: 5}", id);
        assertThat(client.error("computer::act", "{session_id: %s, action: 'double_click', x: 5, y: 5}", id))
                .contains("policy_denied");
        assertThat(client.error("computer::act", "{session_id: %s, action: 'type', text: 'a'}", id))
                .contains("policy_denied");
        assertThat(client.error("computer::sessions::start", "{image: 'other'}"))
                .contains("policy_denied");

        assertThat(refusal()).contains("WORKER_NAMESPACE_CONFLICT");
        assertThat(bus.sessions()).containsExactly(id);
        worker.close();
        services.configurations().put("computer", TestArguments.of("{sandbox_image: 5}"));
        assertThat(refusal()).contains("sandbox_image is not a string");
        assertThat(services.sessions()).containsOnlyKeys(id);
        bus.scratch.configure("computerUse: false\n");
        assertThat(refusal()).contains("computerUse is false");
    }

    @Test
    void aHookSeesAndChangesTheArgumentsOfTheRealTool() {
        ScratchUser.write(
                new UserFolders(bus.scratch.environment()).config().resolve("shift.js"),
                "export function onToolBefore(ctx, { args }) { args.x += args.clicks * 10; }");
        bus.scratch.configure("""
                hooks:
                  custom:
                    - {name: shift, module: shift.js, events: [tool.execute.before], filter: {tools: [computer_click]}}
                """);
        worker = bus.worker();
        client.call("computer::act", "{session_id: %s, action: 'double_click', x: 300, y: 700}", bus.start("{}"));
        assertThat(bus.display.run("xdotool", "getmouselocation")).startsWith("x:320 y:700 ");
    }

    @Test
    @Tag("heavy")
    void aWaylandLoginThatLendsNoScreenIsWorkedByRefAlone() {
        worker = bus.engine.worker(bus.display.environment().with("WAYLAND_DISPLAY", "absent"));
        client.awaitFunction("computer::ui-content");
        try (var form = new OrderForm(bus.display, "order")) {
            JsonNode started = client.call("computer::sessions::start", "{}");
            assertThat(started.path("screen")).isEqualTo(TestArguments.of("{width: 0, height: 0}"));
            assertThat(started.at("/coordinates/supported").asBoolean()).isFalse();
            assertThat(client.call("computer::displays", "{}").path("displays")).isEmpty();
            for (String function : List.of("screenshot", "observe", "act", "screencast::start")) {
                assertThat(client.error(
                                "computer::" + function,
                                "{session_id: 'c1', include_a11y: true, action: 'type', text: 'a'}"))
                        .startsWith("unsupported_session");
            }
            String invoke = "{session_id: 'c1', action: 'invoke', ref: %s}";
            assertThat(client.error("computer::act", invoke, bus.ref("c1", "order", "button[name='Save']")))
                    .startsWith("not_supported")
                    .contains("could hang");
            client.call(
                    "computer::act",
                    "{session_id: 'c1', action: 'set_value', text: 'Ada', ref: %s}",
                    bus.ref("c1", "order", "text_field[name='Name']"));
            form.awaitSaid("Name=Ada");
            Path script =
                    ScratchUser.write(bus.scratch.workspace().resolve("modern.js"), """
                    import { startGtk } from "%s";
                    const { GLib, Gtk, show, button } = startGtk("4", "modern");
                    show(new Gtk.Window(), button("Save", (widget) => widget.set_label("Saved")));
                    new GLib.MainLoop(null, false).run();
                    """.formatted(SourceTree.root()
                            .resolve("testkit/src/main/resources/dev/deskhand/testkit/widgets.js")
                            .toUri()));
            try (var _ = bus.display.start("env", "GSK_RENDERER=cairo", "gjs", "-m", script.toString())) {
                patiently().ignoreExceptions().untilAsserted(() -> bus.ref("c1", "modern", "button[name^='Save']"));
                client.call("computer::act", invoke, bus.ref("c1", "modern", "button[name^='Save']"));
                patiently()
                        .ignoreExceptions()
                        .untilAsserted(() -> assertThat(client.call(
                                                "computer::find",
                                                "{session_id: 'c1', app_name: 'modern', selector: %s}",
                                                "*[name^='Saved']")
                                        .path("matches")
                                        .asInt())
                                .isPositive());
            }
        }
    }

    @Test
    @Tag("heavy")
    void aRemoteDesktopIsDrivenWithTheTokenInThisMachinesFileAndRestored() {
        try (var executor = ExecutorProcess.start(bus.scratch, bus.display.environment());
                ProbeWindow probe = ProbeWindow.titled("Far")
                        .target("red", 50, 50, 20, 0xFF0000)
                        .start(bus.display)) {
            bus.scratch.configure(executor.configuration());
            services.configurations()
                    .put("computer", TestArguments.of("{default_endpoint: %s, os: 'far'}", executor.url()));
            worker = bus.worker();
            assertThat(client.call("computer::sessions::start", "{}").path("os").asString())
                    .isEqualTo("far");
            worker.close();
            worker = bus.worker();
            Point red = BusFixture.redIn(BusFixture.pictureIn(
                    client.call("computer::screenshot", "{session_id: 'c1'}").at("/content/0/data")));
            client.call("computer::act", "{session_id: 'c1', action: 'click', x: %s, y: %s}", red.x(), red.y());
            assertThat(probe.awaitEvents("press", 1).getFirst().target()).isEqualTo("red");
            assertThat(client.error("computer::find", "{session_id: 'c1', selector: '*'}"))
                    .startsWith("unsupported_session");
        }
    }

    @Test
    void theManifestNeedsNoEngine() {
        JsonNode manifest = Json.parse(bus.scratch.run(
                bus.scratch.environment(),
                SourceTree.launcher().toString(),
                "iii",
                "--url",
                bus.engine.url(),
                "--manifest"));
        assertThat(manifest.propertyNames())
                .containsExactly("name", "version", "description", "default_config", "supported_targets");
        assertThat(manifest.path("default_config")).hasSize(15);
    }

    private String refusal() {
        ScratchUser.Ran ran = bus.scratch.attempt(
                bus.display.environment().with("III_URL", bus.engine.url()),
                SourceTree.launcher().toString(),
                "iii");
        assertThat(ran.code()).isPositive();
        return ran.errors();
    }

    private int widthOf(String id) {
        return BusFixture.pictureIn(client.call("computer::screenshot", "{session_id: %s}", id)
                        .at("/content/0/data"))
                .getWidth();
    }
}
