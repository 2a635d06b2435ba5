package dev.deskhand.acceptance.tasks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.TestWaits;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.testkit.ToolReply;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.ZipFile;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A sandbox in which real programs are driven through the product's tools alone, as a model would drive them. Files
 * pass through its exchange folder.
 */
public final class TaskSandbox implements AutoCloseable {
    /** The exchange folder, as programs see it. */
    public static final String FOLDER = "/home/desk/exchange";

    /** Sets only how long calls may take, since a loaded machine must fail no test. */
    private static final String PATIENT = "computer: {command_timeout_ms: 180000, connect_timeout_ms: 120000}";

    public final ScratchUser scratch = new ScratchUser();

    /** For preparing and checking. Its calls are not counted. */
    public final ToolClient uncounted;

    private final AssembledProduct product = new AssembledProduct();
    private final List<String> calls = new ArrayList<>();
    private final Path exchange;

    public TaskSandbox() {
        scratch.configure(PATIENT);
        uncounted = ToolClient.of(product.toolbox().connect(scratch.caller("model")));
        exchange = Path.of(uncounted
                .ok("computer_start", "{image: 'desktop', network: false}")
                .string("exchange"));
    }

    /** Writes a file for a program to open, and returns its path inside. */
    public String put(String name, String text) {
        ScratchUser.write(exchange.resolve(name), text);
        return FOLDER + "/" + name;
    }

    /** The same for a test resource, under its own name. */
    public String putResource(String resource) {
        String name = resource.substring(resource.lastIndexOf('/') + 1);
        try (InputStream content = TaskSandbox.class.getResourceAsStream(resource)) {
            Files.copy(content, exchange.resolve(name));
            return FOLDER + "/" + name;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Where a file of the exchange folder is on the host. */
    public Path file(String name) {
        return exchange.resolve(name);
    }

    /** Starts a program, which counts as a call, and returns the reply with its {@code window_id} and {@code pid}. */
    public ToolReply launch(String... command) {
        return ok("computer_launch", "{command: %s, timeout_ms: 120000}", List.of(command));
    }

    /** One call of the model's, as a whole batch is; the arguments are as in {@link TestArguments#of}. */
    public ToolReply call(String tool, String arguments, Object... values) {
        JsonNode given = TestArguments.of(arguments, values);
        ToolReply reply = uncounted.call(tool, "%s", patient(tool, given.deepCopy()));
        calls.add(tool + " " + given + "\n" + reply.text());
        return reply;
    }

    /** A call that must succeed. If it does not, the failure tells the calls so far. */
    public ToolReply ok(String tool, String arguments, Object... values) {
        ToolReply reply = call(tool, arguments, values);
        assertThat(reply.ok())
                .as("the last of these calls succeeds:%n%s", transcript())
                .isTrue();
        return reply;
    }

    public void assertCallsAtMost(int limit) {
        assertThat(calls.size())
                .as("the number of these calls:%n%s", transcript())
                .isLessThanOrEqualTo(limit);
    }

    /** Waits until a file that a program saves passes the check, since a half-written one would not. */
    public void awaitSaved(String name, Consumer<Path> check) {
        try {
            TestWaits.patiently().ignoreExceptions().untilAsserted(() -> {
                assertThat(file(name)).isNotEmptyFile();
                check.accept(file(name));
            });
        } catch (RuntimeException e) {
            throw new AssertionError(name + " was not saved as wanted by these calls:\n" + transcript(), e);
        }
    }

    /** One part of an office document, such as {@code content.xml}. */
    public static String partOf(Path document, String part) {
        try (var zip = new ZipFile(document.toFile())) {
            return new String(zip.getInputStream(zip.getEntry(part)).readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The counted calls and their replies. */
    public String transcript() {
        return String.join("\n\n", calls);
    }

    /** Raises the time limits that the test leaves open, since a loaded machine must fail none. */
    private static JsonNode patient(String tool, JsonNode arguments) {
        // A search's limit is how long it waits for a match.
        if (arguments instanceof ObjectNode given && !tool.equals("computer_find")) {
            if (tool.equals("batch")) {
                given.putIfAbsent("timeout_ms", given.numberNode(280_000));
                given.path("steps").forEach(step -> patient(step.path("tool").asString(), step.path("args")));
            } else if (tool.startsWith("computer_")) {
                given.putIfAbsent("timeout_ms", given.numberNode(60_000));
            }
        }
        return arguments;
    }

    @Override
    public void close() {
        product.close();
        scratch.close();
    }
}
