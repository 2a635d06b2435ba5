package dev.deskhand.drivers.linux.wayland.seat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Clipboard;
import dev.deskhand.drivers.common.DriverFailures;
import dev.deskhand.drivers.common.GestureInput;
import dev.deskhand.drivers.linux.system.FileDescriptorHandle;
import dev.deskhand.drivers.linux.system.UnixPipe;
import dev.deskhand.drivers.linux.wayland.wire.WaylandConnection;
import dev.deskhand.drivers.linux.wayland.wire.WaylandEvent;
import dev.deskhand.drivers.linux.wayland.wire.WaylandProxy;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The clipboard, through the protocol that clipboard managers use, or else the one that ordinary programs do. */
public final class WaylandClipboard implements Clipboard {
    /** Its two published forms differ only in name. */
    private static final List<String> MANAGERS = List.of("ext_data_control_manager_v1", "zwlr_data_control_manager_v1");

    private static final String ORDINARY = "wl_data_device_manager";
    private static final List<String> TEXT_TYPES = List.of("text/plain;charset=utf-8", "UTF8_STRING", "text/plain");
    private static final String PASSWORD_HINT = "x-kde-passwordManagerHint";
    private static final Duration PEER_PATIENCE = Duration.ofSeconds(10);
    private static final String WAITING = "waiting for the program that owns the clipboard";

    private record Offer(WaylandProxy proxy, Set<String> types) {}

    /** The opcodes in which the two protocols differ; -1 for an event that one lacks. */
    private record Opcodes(
            int set, int selected, int selectedPrimary, int receive, int discard, int send, int cancelled) {
        static final Opcodes OF_MANAGERS = new Opcodes(0, 1, 3, 0, 1, 0, 1);
        static final Opcodes OF_PROGRAMS = new Opcodes(1, 5, -1, 1, 2, 1, 2);
    }

    /** Runs work while the compositor lets us use the clipboard, and gives it the proof that a change must quote. */
    private interface Access {
        void during(Deadline deadline, Consumer<List<Integer>> work);
    }

    private final Opcodes opcodes;
    private final Access access;
    private final WaylandConnection compositor;
    private final WaylandProxy manager;
    private final WaylandProxy device;
    private final Map<Integer, Offer> announced = new HashMap<>();
    private @Nullable Offer selection;

    private WaylandClipboard(WaylandConnection compositor, String protocol, Opcodes opcodes, Access access) {
        this.compositor = compositor;
        this.opcodes = opcodes;
        this.access = access;
        manager = compositor.bind(protocol, 1);
        device = manager.create(1, this::onDevice, WaylandProxy.Fresh.ID, compositor.bind("wl_seat", 1));
    }

    /** As a clipboard manager has it, if the compositor allows those. */
    public static Optional<Clipboard> managed(WaylandConnection compositor) {
        return MANAGERS.stream()
                .filter(compositor::offers)
                .findFirst()
                .map(protocol -> new WaylandClipboard(compositor, protocol, Opcodes.OF_MANAGERS, (deadline, work) -> {
                    compositor.sync(deadline);
                    work.accept(List.of());
                }));
    }

    /** As the focused program has it. No gesture is sent meanwhile, since its keys would come to us. */
    public static Optional<Clipboard> borrowed(WaylandConnection compositor, GestureInput input) {
        if (!compositor.offers(ORDINARY) || !compositor.offers(ClipboardFocusWindow.SHELL)) {
            return Optional.empty();
        }
        var focusWindow = new ClipboardFocusWindow(compositor);
        Access whileFocused = (deadline, work) ->
                input.whileIdle(deadline, () -> focusWindow.during(deadline, serial -> work.accept(List.of(serial))));
        return Optional.of(new WaylandClipboard(compositor, ORDINARY, Opcodes.OF_PROGRAMS, whileFocused));
    }

    @Override
    public Optional<String> read(Deadline deadline) {
        return read(ask -> access.during(deadline, _ -> ask.run()), deadline);
    }

    private Optional<String> read(Consumer<Runnable> withAccess, Deadline deadline) {
        try (UnixPipe pipe = UnixPipe.open()) {
            withAccess.accept(() -> askForText(pipe.writing()));
            pipe.writing().close();
            byte[] bytes = UnixPipe.readAll(
                    pipe.reading(), DriverFailures.CLIPBOARD_BYTES, deadline.within(PEER_PATIENCE), WAITING);
            DriverFailures.requireClipboardFits(bytes.length);
            return bytes.length == 0 ? Optional.empty() : Optional.of(new String(bytes, UTF_8));
        } catch (IOException e) {
            throw new Failure(Code.PROTOCOL_ERROR, "the clipboard cannot be read: " + e.getMessage(), "try again", e);
        }
    }

    @Override
    public void write(String text, Deadline deadline) {
        byte[] utf8 = text.getBytes(UTF_8);
        DriverFailures.requireClipboardFits(utf8.length);
        access.during(deadline, proof -> {
            var replaced = new CompletableFuture<Boolean>();
            Consumer<WaylandEvent> listener = event -> {
                if (event.opcode() == opcodes.send) {
                    serve(event.descriptor(), utf8);
                } else if (event.opcode() == opcodes.cancelled) {
                    replaced.complete(true);
                }
            };
            WaylandProxy source = manager.create(0, listener, WaylandProxy.Fresh.ID);
            TEXT_TYPES.forEach(type -> source.send(0, type));
            device.send(
                    opcodes.set,
                    Stream.concat(Stream.of(source), proof.stream()).toArray());
            var _ = replaced.thenRun(() -> source.destroy(1));
            compositor.sync(deadline);
            // A clipboard manager takes the text over at once, which is no loss. A stale proof is ignored in silence.
            if ((replaced.isDone() || !proof.isEmpty())
                    && !read(Runnable::run, deadline).orElse("").equals(new String(utf8, UTF_8))) {
                throw new Failure(
                        Code.EFFECT_UNKNOWN, "another program took the clipboard at once", "read it to check");
            }
        });
    }

    /** With no text on offer, nothing is written. */
    private synchronized void askForText(FileDescriptorHandle into) {
        Offer offer = selection;
        if (offer == null) {
            return;
        } else if (offer.types.contains(PASSWORD_HINT)) {
            throw DriverFailures.secretClipboard();
        }
        TEXT_TYPES.stream()
                .filter(offer.types::contains)
                .findFirst()
                .ifPresent(wanted -> offer.proxy.send(opcodes.receive, wanted, into));
    }

    private synchronized void onDevice(WaylandEvent event) {
        if (event.opcode() == 0) {
            Set<String> types = ConcurrentHashMap.newKeySet();
            int id = event.number();
            announced.put(id, new Offer(compositor.adopt(id, type -> note(type.text(), types)), types));
        } else if (event.opcode() == opcodes.selected) {
            discard(selection);
            selection = announced.remove(event.number());
        } else if (event.opcode() == opcodes.selectedPrimary) {
            discard(announced.remove(event.number()));
        }
    }

    /** An owner may name any number of types, so only those that matter are kept. */
    private static void note(String type, Set<String> types) {
        if (TEXT_TYPES.contains(type) || type.equals(PASSWORD_HINT)) {
            types.add(type);
        }
    }

    private void discard(@Nullable Offer offer) {
        if (offer != null) {
            offer.proxy.destroy(opcodes.discard);
        }
    }

    private static void serve(FileDescriptorHandle reader, byte[] utf8) {
        Thread.ofPlatform().daemon().name("clipboard").start(() -> {
            try (reader) {
                UnixPipe.writeAll(reader, utf8, Deadline.after(PEER_PATIENCE));
            } catch (IOException | Failure _) {
                // The program that asked has lost interest.
            }
        });
    }
}
