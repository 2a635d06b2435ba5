package dev.deskhand.testkit;

import static dev.deskhand.testkit.TestWaits.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.process.ChildProcess;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** A real GTK 3 form with named fields and buttons, which tells what is done to it. */
public final class OrderForm implements AutoCloseable {
    private final ChildProcess child;
    private final List<String> said = new CopyOnWriteArrayList<>();

    /** Returns once the window shows. The arguments are the program's name, and {@code changed} for a form without Save. */
    public OrderForm(TestDisplay display, String... arguments) {
        String script = SourceTree.root()
                .resolve("testkit/src/main/resources/dev/deskhand/testkit/order-form.js")
                .toString();
        child = display.start(Stream.concat(Stream.of("gjs", "-m", script), Stream.of(arguments))
                .toArray(String[]::new));
        Thread.ofPlatform().daemon().start(this::read);
        awaitSaid("ready");
        display.run("xdotool", "search", "--sync", "--onlyvisible", "--pid", "" + child.pid());
        said.clear();
    }

    public long pid() {
        return child.pid();
    }

    /** Lines such as {@code Name=Ada} and {@code Save pressed}, in their order. */
    public List<String> said() {
        return said;
    }

    public void awaitSaid(String... lines) {
        patiently().untilAsserted(() -> assertThat(said).containsSubsequence(lines));
    }

    @Override
    public void close() {
        child.close();
    }

    private void read() {
        try (var lines = new BufferedReader(new InputStreamReader(child.output(), UTF_8))) {
            lines.lines().forEach(said::add);
        } catch (IOException | UncheckedIOException _) {
            // It was ended.
        }
    }
}
