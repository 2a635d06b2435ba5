package dev.deskhand.desktop.memory;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.AppLauncher;
import dev.deskhand.desktop.driver.Clipboard;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.DesktopCapabilities;
import dev.deskhand.desktop.driver.DesktopTransport;
import dev.deskhand.desktop.driver.ExchangeFolder;
import dev.deskhand.desktop.driver.HotkeyListener;
import dev.deskhand.desktop.driver.SandboxLifecycle;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.tree.Element;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/** A desktop with no system behind it, for fast tests of all that lies above the drivers. It notes what it receives. */
public final class InMemoryDesktop extends Desktop {
    public static final Size SIZE = new Size(1280, 800);

    public final InMemoryWindows windows = new InMemoryWindows();
    public final InMemoryElements elements = new InMemoryElements(windows);
    public final InMemoryInput input = new InMemoryInput();
    public final InMemoryScreen screen = new InMemoryScreen(windows);
    public final Map<String, byte[]> files = new ConcurrentSkipListMap<>();
    /** Complete it to have a sandbox end by itself. */
    public final CompletableFuture<String> ended = new CompletableFuture<>();

    public final AtomicLong mutationsSent = new AtomicLong();

    /** Run them to press the emergency hotkey. */
    public final List<Runnable> hotkeys = new CopyOnWriteArrayList<>();

    public volatile Optional<String> clipboardText = Optional.empty();
    public volatile boolean closed;
    public volatile boolean leftRunning;

    private final String endpoint;
    private final String identity = "memory-" + UUID.randomUUID();
    private final AtomicLong pids = new AtomicLong(5_000_000);

    /** The endpoint is {@code native}, {@code sandbox:<id>} or a URL. */
    public InMemoryDesktop(String endpoint) {
        this.endpoint = endpoint;
    }

    /** Opens a window on top, with the focus and these elements in it, and returns its id. */
    public long open(String app, String title, Rect bounds, Element... content) {
        long id = windows.open(app, title, pids.incrementAndGet(), bounds);
        elements.show(id, content);
        return id;
    }

    @Override
    public Description describe() {
        return new Description("linux", "memory", endpoint, identity, null);
    }

    @Override
    public DesktopCapabilities capabilities() {
        return new DesktopCapabilities(
                () -> screen,
                () -> input,
                () -> windows,
                HeldText::new,
                () -> elements,
                WindowOpener::new,
                Optional::empty,
                (_, pressed, _) -> new HeldHotkey(pressed),
                DesktopTransport.stepwise(mutationsSent::get));
    }

    @Override
    public Optional<SandboxLifecycle> sandbox() {
        return endpoint.startsWith("sandbox:")
                ? Optional.of(new SandboxLifecycle(
                        new HeldFiles(), ended, Optional.empty(), Optional.of(new EndpointAsTicket())))
                : Optional.empty();
    }

    @Override
    public void close() {
        closed = true;
    }

    private final class HeldText implements Clipboard {
        @Override
        public Optional<String> read(Deadline deadline) {
            return clipboardText;
        }

        @Override
        public void write(String text, Deadline deadline) {
            clipboardText = Optional.of(text);
        }
    }

    private final class WindowOpener implements AppLauncher {
        @Override
        public Started application(String name, Deadline deadline) {
            long id = open(name, name, new Rect(0, 0, 400, 300));
            return new Started(windows.get(id, deadline).pid(), new CompletableFuture<>());
        }

        @Override
        public Started command(List<String> command, Deadline deadline) {
            return application(command.getFirst(), deadline);
        }
    }

    private final class HeldFiles implements ExchangeFolder {
        @Override
        public List<Entry> list(Deadline deadline) {
            return files.entrySet().stream()
                    .map(file -> new Entry(file.getKey(), file.getValue().length))
                    .toList();
        }

        @Override
        public void put(String name, byte[] content, Deadline deadline) {
            files.put(name, content);
        }

        @Override
        public byte[] get(String name, Deadline deadline) {
            return Optional.ofNullable(files.get(name)).orElseThrow(() -> ExchangeFolder.missing(name));
        }
    }

    private final class EndpointAsTicket implements SandboxLifecycle.Handover {
        @Override
        public String ticket() {
            return endpoint;
        }

        @Override
        public void leaveRunning() {
            leftRunning = true;
        }
    }

    private final class HeldHotkey implements HotkeyListener {
        private final Runnable pressed;

        HeldHotkey(Runnable pressed) {
            this.pressed = pressed;
            hotkeys.add(pressed);
        }

        @Override
        public void refresh(Deadline deadline) {}

        @Override
        public void close() {
            hotkeys.remove(pressed);
        }
    }
}
