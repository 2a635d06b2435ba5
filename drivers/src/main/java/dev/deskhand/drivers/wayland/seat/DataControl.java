package dev.deskhand.drivers.wayland.seat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Clipboard;
import dev.deskhand.drivers.linux.Descriptor;
import dev.deskhand.drivers.linux.Pipe;
import dev.deskhand.drivers.portable.Refusals;
import dev.deskhand.drivers.wayland.wire.Compositor;
import dev.deskhand.drivers.wayland.wire.Event;
import dev.deskhand.drivers.wayland.wire.Proxy;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The clipboard, through the protocol that clipboard managers use. Its two published forms differ only in name. */
public final class DataControl implements Clipboard {
    private static final List<String> MANAGERS = List.of("ext_data_control_manager_v1", "zwlr_data_control_manager_v1");
    private static final List<String> TEXT_TYPES = List.of("text/plain;charset=utf-8", "UTF8_STRING", "text/plain");
    private static final String PASSWORD_HINT = "x-kde-passwordManagerHint";
    private static final Duration PEER_PATIENCE = Duration.ofSeconds(10);
    private static final String WAITING = "waiting for the program that owns the clipboard";

    private record Offer(Proxy proxy, Set<String> types) {}

    private final Compositor compositor;
    private final Proxy manager;
    private final Proxy device;
    private final Map<Integer, Offer> announced = new HashMap<>();
    private @Nullable Offer selection;

    public DataControl(Compositor compositor) {
        this.compositor = compositor;
        manager = compositor.bind(
                MANAGERS.stream().filter(compositor::offers).findFirst().orElse(MANAGERS.getLast()),
                1,
                Compositor.DEAF);
        device = manager.create(1, this::onDevice, Proxy.Fresh.ID, compositor.bind("wl_seat", 1, Compositor.DEAF));
    }

    public static boolean isOffered(Compositor compositor) {
        return MANAGERS.stream().anyMatch(compositor::offers);
    }

    @Override
    public Optional<String> read(Deadline deadline) {
        compositor.sync(deadline);
        try (Pipe pipe = Pipe.open()) {
            if (!askForText(pipe.writing())) {
                return Optional.empty();
            }
            pipe.writing().close();
            byte[] bytes =
                    Pipe.readAll(pipe.reading(), Refusals.CLIPBOARD_BYTES, deadline.within(PEER_PATIENCE), WAITING);
            Refusals.requireClipboardFits(bytes.length);
            return bytes.length == 0 ? Optional.empty() : Optional.of(new String(bytes, UTF_8));
        } catch (IOException e) {
            throw new Failure(Code.PROTOCOL_ERROR, "the clipboard cannot be read: " + e.getMessage(), "try again", e);
        }
    }

    @Override
    public void write(String text, Deadline deadline) {
        byte[] utf8 = text.getBytes(UTF_8);
        Refusals.requireClipboardFits(utf8.length);
        var replaced = new CompletableFuture<Boolean>();
        Proxy source = manager.create(
                0,
                event -> {
                    if (event.opcode() == 0) {
                        serve(event.descriptor(), utf8);
                    } else {
                        replaced.complete(true);
                    }
                },
                Proxy.Fresh.ID);
        TEXT_TYPES.forEach(type -> source.send(0, type));
        device.send(0, source);
        var _ = replaced.thenRun(() -> source.destroy(1));
        compositor.sync(deadline);
        // A clipboard manager takes the text over at once, which is no loss.
        if (replaced.isDone() && !read(deadline).orElse("").equals(text)) {
            throw new Failure(Code.EFFECT_UNKNOWN, "another program took the clipboard at once", "read it to check");
        }
    }

    private synchronized boolean askForText(Descriptor into) {
        Offer offer = selection;
        if (offer == null) {
            return false;
        } else if (offer.types.contains(PASSWORD_HINT)) {
            throw Refusals.secretClipboard();
        }
        Optional<String> type =
                TEXT_TYPES.stream().filter(offer.types::contains).findFirst();
        type.ifPresent(wanted -> offer.proxy.send(0, wanted, into));
        return type.isPresent();
    }

    private synchronized void onDevice(Event event) {
        switch (event.opcode()) {
            case 0 -> {
                Set<String> types = ConcurrentHashMap.newKeySet();
                int id = event.number();
                announced.put(id, new Offer(compositor.adopt(id, type -> types.add(type.text())), types));
            }
            case 1 -> {
                discard(selection);
                selection = announced.remove(event.number());
            }
            // The primary selection.
            case 3 -> discard(announced.remove(event.number()));
            default -> {}
        }
    }

    private static void discard(@Nullable Offer offer) {
        if (offer != null) {
            offer.proxy.destroy(1);
        }
    }

    private static void serve(Descriptor reader, byte[] utf8) {
        Thread.ofPlatform().daemon().name("clipboard").start(() -> {
            try (reader) {
                Pipe.writeAll(reader, utf8, Deadline.after(PEER_PATIENCE));
            } catch (IOException | Failure _) {
                // The program that asked has lost interest.
            }
        });
    }
}
