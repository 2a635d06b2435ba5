package dev.deskhand.drivers.macos;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.ScreenCapture;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.imaging.Raster;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Mac in memory: a Retina display, a plain one to its left, and one program. */
final class FakeMac implements MacSystem {
    static final long PID = 77;

    final List<Event> posted = new CopyOnWriteArrayList<>();
    final List<String> prompts = new CopyOnWriteArrayList<>();
    final List<ListedWindow> windows = new CopyOnWriteArrayList<>();
    final FakeElement program = new FakeElement("AXApplication").with("AXFrontmost", true);
    final Map<String, String> pasteboard = new ConcurrentHashMap<>();
    volatile boolean mayCapture = true;
    volatile boolean trusted = true;
    volatile boolean locked;
    private volatile Point pointer = new Point(0, 0);

    /** An element. */
    static final class FakeElement implements AxElement {
        final Map<String, Object> attributes = new ConcurrentHashMap<>();
        final List<AxElement> children = new CopyOnWriteArrayList<>();
        final List<String> asked = new CopyOnWriteArrayList<>();
        final List<String> performed = new CopyOnWriteArrayList<>();
        volatile long windowId;
        volatile Supplier<Integer> answer = () -> 0;

        FakeElement(String role) {
            with("AXRole", role).with("AXPosition", new Point(10, 40)).with("AXSize", new Size(100, 20));
        }

        FakeElement with(String attribute, Object value) {
            attributes.put(attribute, value);
            return this;
        }

        @Override
        public Map<String, Object> attributes(List<String> names) {
            asked.addAll(names);
            return names.stream()
                    .filter(attributes::containsKey)
                    .collect(Collectors.toMap(name -> name, attributes::get));
        }

        @Override
        public List<AxElement> children(int from, int count) {
            return children.stream().skip(from).limit(count).toList();
        }

        @Override
        public List<String> actions() {
            return List.of("AXPress");
        }

        @Override
        public boolean isSettable(String attribute) {
            return attributes.containsKey(attribute);
        }

        @Override
        public int set(String attribute, Object value) {
            with(attribute, value);
            return 0;
        }

        @Override
        public int perform(String action) {
            performed.add(action);
            return answer.get();
        }

        @Override
        public long windowId() {
            return windowId;
        }
    }

    /** Adds a window below the others. The first has the focus. */
    FakeElement window(long id, boolean onScreen) {
        var element = new FakeElement("AXWindow").with("AXMinimized", !onScreen);
        element.windowId = id;
        windows.add(new ListedWindow(id, "Window " + id, "Editor", PID, new Rect(10, 30, 400, 300), 0, onScreen));
        program.with(
                "AXWindows",
                Stream.concat(program.elements("AXWindows").stream(), Stream.of(element))
                        .toList());
        program.attributes.putIfAbsent("AXFocusedWindow", element);
        return element;
    }

    @Override
    public boolean mayCapture() {
        return mayCapture;
    }

    @Override
    public boolean isTrusted() {
        return trusted;
    }

    @Override
    public void askToCapture() {
        prompts.add("capture");
    }

    @Override
    public void askToBeTrusted() {
        prompts.add("trust");
    }

    @Override
    public boolean isLocked() {
        return locked;
    }

    @Override
    public List<Monitor> monitors() {
        return List.of(
                new Monitor(9, new Rect(-200, 0, 200, 150), new Size(200, 150), false),
                new Monitor(5, new Rect(0, 0, 500, 400), new Size(1000, 800), true));
    }

    /** Each pixel's colour spells its display's id and its own place. */
    @Override
    public ScreenCapture capture(Monitor monitor, Deadline deadline) {
        Raster raster = Raster.blank(monitor.pixels());
        for (int y = 0; y < monitor.pixels().height(); y++) {
            for (int x = 0; x < monitor.pixels().width(); x++) {
                raster.set(x, y, colour(monitor.id(), x, y));
            }
        }
        return new ScreenCapture(raster, () -> {});
    }

    static int colour(int display, int x, int y) {
        return (display << 20) | (x << 10) | y;
    }

    @Override
    public List<ListedWindow> windows(boolean onScreenOnly) {
        return windows.stream()
                .filter(window -> window.onScreen() || !onScreenOnly)
                .toList();
    }

    @Override
    public AxElement application(long pid) {
        return program;
    }

    @Override
    public Point pointer() {
        return pointer;
    }

    @Override
    public void post(List<Event> events, Deadline deadline) {
        posted.addAll(events);
        pointer = events.getLast() instanceof Event.Mouse mouse ? mouse.at() : pointer;
    }

    /** French, where A is on the key that others have Q on. */
    @Override
    public Map<Integer, KeyStroke> layout(Deadline deadline) {
        return Map.of((int) 'a', new KeyStroke(12, 0), (int) '1', new KeyStroke(18, 0x2_0000));
    }

    @Override
    public boolean isDown(KeyStroke stroke) {
        return false;
    }

    @Override
    public List<String> pasteboardTypes(Deadline deadline) {
        return List.copyOf(pasteboard.keySet());
    }

    @Override
    public Optional<String> pasteboardText(Deadline deadline) {
        return Optional.ofNullable(pasteboard.get("text"));
    }

    @Override
    public boolean setPasteboardText(String text, Deadline deadline) {
        pasteboard.put("text", text);
        return true;
    }
}
