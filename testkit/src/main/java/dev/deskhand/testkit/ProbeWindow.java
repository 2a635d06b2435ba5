package dev.deskhand.testkit;

import static dev.deskhand.testkit.TestWaits.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ChildProcess;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A real GTK 3 window that tells exactly what it received. Its canvas starts at the content's top left corner and takes
 * the pointer; a text area, 60 pixels high, lies below it and has the keyboard.
 *
 * <pre>{@code
 * Probe probe = Probe.titled("Editor").size(400, 300).target("dot", 50, 60, 10, 0xFF0000).start(display);
 * probe.awaitText("héllo");
 * assertThat(probe.awaitEvents("press", 1).getFirst().target()).isEqualTo("dot");
 * }</pre>
 */
public final class ProbeWindow implements AutoCloseable {
    /**
     * One thing that the window received.
     *
     * @param type key, keyup, press, double, triple, release, motion, scroll, text, focus, blur or ready
     * @param name the keysym, the button (left, middle, right), the scroll direction, or the whole text
     * @param modifiers those held, in the order ctrl, shift, alt, meta
     * @param x measured from the canvas's corner
     * @param target the name of the target under the pointer, or empty
     * @param time when the system made a key or pointer event, in milliseconds
     */
    public record Event(
            String type,
            String name,
            List<String> modifiers,
            int x,
            int y,
            int screenX,
            int screenY,
            String target,
            long time) {
        /** Such as {@code ctrl+shift+T}, or {@code ctrl+left} for a button. */
        public String chord() {
            return modifiers.isEmpty() ? name : String.join("+", modifiers) + "+" + name;
        }
    }

    /** How the window looks. It is 400 by 300 and white unless told otherwise. */
    public static final class Options {
        private final ObjectNode json = Json.object();

        private Options(String title) {
            json.put("title", title).putArray("targets");
            size(400, 300).background(0xFFFFFF);
        }

        public String title() {
            return json.path("title").asString();
        }

        public Options size(int width, int height) {
            json.put("width", width).put("height", height);
            return this;
        }

        /** Where its frame goes. */
        public Options at(int x, int y) {
            json.putArray("position").add(x).add(y);
            return this;
        }

        public Options background(int rgb) {
            json.put("background", rgb);
            return this;
        }

        /** Paints a square on the canvas. */
        public Options target(String name, int x, int y, int size, int rgb) {
            ObjectNode target = json.withArrayProperty("targets").addObject();
            target.put("name", name).put("x", x).put("y", y).put("size", size).put("rgb", rgb);
            return this;
        }

        /** Draws its own header bar, above the canvas, instead of the manager's title bar. */
        public Options ownDecorations() {
            json.put("ownDecorations", true);
            return this;
        }

        /** Refuses to be resized. */
        public Options fixedSize() {
            json.put("fixedSize", true);
            return this;
        }

        /** Returns once the window is drawn. */
        public ProbeWindow start(TestDisplay display) {
            Path log = display.freshFile("probe");
            ChildProcess child = display.start(command(log.toString()).toArray(String[]::new));
            return new ProbeWindow(log, child).ready();
        }

        /** The command line for starting it elsewhere, such as in a sandbox. Then use {@link ProbeWindow#reading}. */
        public List<String> command(String log) {
            try (InputStream script = requireNonNull(ProbeWindow.class.getResourceAsStream("probe.js"))) {
                return List.of("gjs", "-c", new String(script.readAllBytes(), UTF_8), log, Json.write(json));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private final Path log;
    private final @Nullable ChildProcess child;
    private final List<Event> received = new ArrayList<>();
    private long bytesRead;
    private int forgotten;
    private long windowId;

    ProbeWindow(Path log, @Nullable ChildProcess child) {
        this.log = log;
        this.child = child;
    }

    public static Options titled(String title) {
        return new Options(title);
    }

    /** Follows the log of a probe that someone else started, and returns once its window is drawn. */
    public static ProbeWindow reading(Path log) {
        return new ProbeWindow(log, null).ready();
    }

    public long windowId() {
        return windowId != 0 ? windowId : Long.parseLong(drawn().name());
    }

    /** Gives it its window's id, on a system that does not tell the program. */
    public ProbeWindow identify(long id) {
        windowId = id;
        return this;
    }

    /** Its {@code screenX} and {@code screenY} tell where the canvas was when it was first drawn. */
    public Event drawn() {
        return ofType(all(), "ready").getFirst();
    }

    public ChildProcess process() {
        return requireNonNull(child, "someone else started this probe");
    }

    /** What the text area holds. */
    public String text() {
        List<Event> texts = ofType(all(), "text");
        return texts.isEmpty() ? "" : texts.getLast().name();
    }

    public void awaitText(String expected) {
        patiently().untilAsserted(() -> assertThat(text()).isEqualTo(expected));
    }

    /** The events of a type since the last {@link #forget}. */
    public synchronized List<Event> events(String type) {
        List<Event> all = all();
        return ofType(all.subList(forgotten, all.size()), type);
    }

    /** Waits until there are at least so many events of the type, and returns all of them. */
    public List<Event> awaitEvents(String type, int count) {
        patiently().untilAsserted(() -> assertThat(events(type)).as(type).hasSizeGreaterThanOrEqualTo(count));
        return events(type);
    }

    /** Drops the events so far, so that tests can share a probe. The text stays. */
    public synchronized void forget() {
        forgotten = all().size();
    }

    @Override
    public void close() {
        if (child != null) {
            child.close();
        }
    }

    ProbeWindow ready() {
        patiently().until(() -> {
            if (child != null && child.exit().isDone()) {
                throw new AssertionError("the probe ended: " + child.lastErrors(10));
            }
            return !events("ready").isEmpty();
        });
        return this;
    }

    private synchronized List<Event> all() {
        if (Files.exists(log)) {
            try (InputStream in = Files.newInputStream(log)) {
                in.skipNBytes(bytesRead);
                byte[] fresh = in.readAllBytes();
                int end = fresh.length;
                while (end > 0 && fresh[end - 1] != '\n') {
                    end--;
                }
                bytesRead += end;
                new String(fresh, 0, end, UTF_8).lines().forEach(line -> received.add(event(Json.parse(line))));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return List.copyOf(received);
    }

    private static Event event(JsonNode line) {
        return new Event(
                line.path("type").asString(),
                line.path("name").asString(""),
                line.path("modifiers").valueStream().map(JsonNode::asString).toList(),
                line.path("x").asInt(0),
                line.path("y").asInt(0),
                line.path("screenX").asInt(0),
                line.path("screenY").asInt(0),
                line.path("target").asString(""),
                line.path("time").asLong(0));
    }

    private static List<Event> ofType(List<Event> events, String type) {
        return events.stream().filter(event -> event.type().equals(type)).toList();
    }
}
