package dev.deskhand.acceptance.elements;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestDisplay;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.testkit.ToolReply;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A real desktop, native or sandboxed, with the product in front of it and the fixture programs at hand. */
final class ElementsFixture implements AutoCloseable {
    /** The toolkits that the same form is written in. */
    enum Kit {
        GTK3,
        GTK4,
        QT6,
        CHROMIUM
    }

    /** A running program and what it has written. */
    record Program(ElementsFixture rig, long window, long pid, Path log) {
        ToolReply act(String action, String selector) {
            return rig.client.call(
                    "computer_act",
                    "{action: %s, selector: %s, app_pid: %s, timeout_ms: 60000}",
                    action,
                    selector,
                    pid);
        }

        ToolReply set(String selector, String text) {
            return rig.client.call(
                    "computer_act",
                    "{action: 'set_value', selector: %s, text: %s, app_pid: %s, timeout_ms: 60000}",
                    selector,
                    text,
                    pid);
        }

        ToolReply find(String selector) {
            return rig.client.ok("computer_find", "{selector: %s, app_pid: %s}", selector, pid);
        }

        /** The facts of the first match, once there is one. */
        JsonNode element(String selector) {
            ToolReply found =
                    rig.client.ok("computer_find", "{selector: %s, app_pid: %s, timeout_ms: 60000}", selector, pid);
            assertThat(found.number("matches")).as(found.text()).isPositive();
            return found.metadata().path("elements").path(0);
        }

        String ref(String selector) {
            return element(selector).path("ref").asString();
        }

        String outline() {
            return rig.client.ok("computer_observe", "{app_pid: %s}", pid).text();
        }

        /** Clicks the middle of the bounds that a search gives. */
        void clickOn(String selector) {
            JsonNode bounds = element(selector + "[visible='true']").path("bounds");
            rig.client.ok(
                    "computer_click",
                    "{x: %s, y: %s}",
                    bounds.path("x").asInt() + bounds.path("w").asInt() / 2,
                    bounds.path("y").asInt() + bounds.path("h").asInt() / 2);
        }

        void awaitSaid(String line, int times) {
            patiently()
                    .untilAsserted(() -> assertThat(timesSaid(line))
                            .as("%s in %s", line, said())
                            .isEqualTo(times));
        }

        void awaitSaid(String line) {
            patiently().untilAsserted(() -> assertThat(said()).contains(line));
        }

        int timesSaid(String line) {
            return said().split(Pattern.quote(line), -1).length - 1;
        }

        String said() {
            try {
                return Files.exists(log) ? new String(Files.readAllBytes(log), StandardCharsets.UTF_8) : "";
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        Program focused() {
            rig.client.ok("computer_focus", "{window_id: %s}", window);
            return this;
        }

        void end() {
            ProcessHandle.of(pid).ifPresent(ProcessHandle::destroyForcibly);
            patiently()
                    .until(() ->
                            rig.windows().noneMatch(other -> other.path("id").asLong() == window));
        }
    }

    private static final List<String> FIXTURES = List.of(
            "/dev/deskhand/testkit/widgets.js",
            "/elements/form.js",
            "/elements/form.qml",
            "/elements/form.html",
            "/elements/pressing.js",
            "/elements/pressing.html",
            "/elements/tucked.js",
            "/elements/rows.js",
            "/elements/odd.js");
    private static final String PLAIN_RENDERING =
            "GSK_RENDERER=cairo QT_QUICK_BACKEND=software QT_FORCE_STDERR_LOGGING=1";

    final ScratchUser scratch = new ScratchUser();
    final ToolClient client;
    final TestDisplay display;

    private final AssembledProduct product = new AssembledProduct();
    private final Path folder;
    private final String folderInside;
    private final Map<Kit, Program> forms = new EnumMap<>(Kit.class);
    private int started;

    private ElementsFixture(boolean sandboxed, TestDisplay.Option... options) {
        display = sandboxed ? null : TestDisplay.start(scratch, 1600, 1400, options);
        client = clientIn(sandboxed ? scratch.environment() : display.environment());
        folder = sandboxed
                ? Path.of(client.ok("computer_start", "{image: 'desktop', network: false, timeout_ms: 60000}")
                        .string("exchange"))
                : scratch.workspace();
        folderInside = sandboxed ? "/home/desk/exchange" : folder.toString();
        for (String name : FIXTURES) {
            try (InputStream fixture = ElementsFixture.class.getResourceAsStream(name)) {
                Files.copy(fixture, folder.resolve(name.substring(name.lastIndexOf('/') + 1)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    static ElementsFixture onDisplay(TestDisplay.Option... options) {
        return new ElementsFixture(false, options);
    }

    static ElementsFixture inSandbox() {
        return new ElementsFixture(true);
    }

    ToolClient clientIn(Environment environment) {
        return ToolClient.of(
                product.toolbox().connect(Caller.of("caller" + started++, scratch.workspace(), environment)));
    }

    /** The toolkit's form, started on first use, with the focus. */
    Program form(Kit kit) {
        return forms.computeIfAbsent(kit, _ -> newForm(kit, "")).focused();
    }

    Program newForm(Kit kit, String variables) {
        Program form = start(variables, command(kit));
        form.element("button[name='Save'][visible='true']");
        return form;
    }

    String command(Kit kit) {
        return switch (kit) {
            case GTK3 -> "gjs -m form.js 3 gtk3-form";
            case GTK4 -> "gjs -m form.js 4 gtk4-form";
            case QT6 -> "/usr/lib/qt6/bin/qml form.qml";
            case CHROMIUM -> browser() + " --force-renderer-accessibility $SCALE";
        };
    }

    /** Chromium on the form, with no name that it could resolve. */
    String browser() {
        return "chromium --no-sandbox --test-type --no-first-run --disable-gpu --disable-background-networking"
                + " --password-store=basic --enable-logging=stderr \"--host-resolver-rules=MAP * ~NOTFOUND\" --window-size=600,600"
                + " --user-data-dir=" + folderInside + "/profile" + started + " --app=file://" + folderInside
                + "/form.html";
    }

    /** Runs a shell command among the fixtures, and returns as soon as it shows a window. */
    Program start(String variables, String command) {
        Set<Long> earlier = windows().map(window -> window.path("id").asLong()).collect(Collectors.toSet());
        Path log = run(variables, command);
        JsonNode window = patiently()
                .until(
                        () -> windows()
                                .filter(one -> !earlier.contains(one.path("id").asLong()))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
        return new Program(this, window.path("id").asLong(), window.path("pid").asLong(), log);
    }

    /** Returns the file that takes the command's output. */
    Path run(String variables, String command) {
        String log = "log" + started++;
        String script = "cd %s; export %s %s; exec %s >%s 2>&1"
                .formatted(folderInside, PLAIN_RENDERING, variables, command, log);
        if (display != null) {
            display.start("sh", "-c", script);
        } else {
            client.ok("computer_launch", "{command: ['sh', '-c', %s], timeout_ms: 90000}", script);
        }
        return folder.resolve(log);
    }

    Stream<JsonNode> windows() {
        return client.ok("computer_windows", "{}").metadata().path("windows").valueStream();
    }

    @Override
    public void close() {
        product.close();
        if (display != null) {
            display.close();
        }
        scratch.close();
    }
}
