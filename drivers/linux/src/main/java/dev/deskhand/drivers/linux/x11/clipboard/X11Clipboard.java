package dev.deskhand.drivers.linux.x11.clipboard;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.desktop.driver.Clipboard;
import dev.deskhand.drivers.common.DriverFailures;
import dev.deskhand.drivers.linux.x11.server.X11Atom;
import dev.deskhand.drivers.linux.x11.server.X11EventQueue;
import dev.deskhand.drivers.linux.x11.server.X11Property;
import dev.deskhand.drivers.linux.x11.server.X11Protocol;
import dev.deskhand.drivers.linux.x11.server.X11Server;
import dev.deskhand.drivers.linux.x11.wire.X11Connection;
import dev.deskhand.drivers.linux.x11.wire.X11Packet;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One server's clipboard. */
public final class X11Clipboard implements Clipboard {
    private static final int WORDS_PER_READ = X11Connection.MAX_REPLY_BYTES / 16;
    private static final Duration OWNER_PATIENCE = Duration.ofSeconds(10);
    private static final String WAITING = "waiting for the program that owns the clipboard";

    private final X11Server server;
    private final Lazy<X11SelectionOwner> owner;

    public X11Clipboard(X11Server server) {
        this.server = server;
        owner = new Lazy<>(() -> new X11SelectionOwner(server));
    }

    @Override
    public Optional<String> read(Deadline deadline) {
        Set<Integer> offered = new HashSet<>();
        byte[] targets = fetch(X11Atom.TARGETS, deadline).orElse(new byte[0]);
        Arrays.stream(new X11Packet(targets).ints(0, Math.min(targets.length / 4, 1000)))
                .forEach(offered::add);
        if (offered.contains(server.atom(X11Atom.PASSWORD_HINT))) {
            throw DriverFailures.secretClipboard();
        }
        for (X11Atom form : List.of(X11Atom.UTF8_STRING, X11Atom.PLAIN_UTF8, X11Atom.STRING)) {
            if (offered.isEmpty() || offered.contains(server.atom(form))) {
                Optional<byte[]> text = fetch(form, deadline);
                if (text.isPresent()) {
                    return text.filter(bytes -> bytes.length > 0)
                            .map(bytes -> new String(bytes, form == X11Atom.STRING ? ISO_8859_1 : UTF_8));
                }
            }
        }
        return Optional.empty();
    }

    @Override
    public void write(String text, Deadline deadline) {
        byte[] utf8 = text.getBytes(UTF_8);
        DriverFailures.requireClipboardFits(utf8.length);
        if (!owner.get().claim(utf8, deadline)) {
            throw new Failure(Code.EFFECT_UNKNOWN, "another program took the clipboard at once", "read it to check");
        }
    }

    /** Each request has a window of its own, so that a late answer to one cannot pass for another's. */
    private Optional<byte[]> fetch(X11Atom form, Deadline deadline) {
        int window = server.hiddenWindow();
        try (X11EventQueue notices =
                        server.expect(event -> event.code() == X11Protocol.SELECTION_NOTIFY && event.i32(8) == window);
                X11EventQueue values = server.expect(
                        event -> server.isPropertyChange(event, window, X11Atom.DESKHAND) && event.u8(16) == 0)) {
            server.connection()
                    .send(X11Protocol.convertSelection(
                            window, server.atom(X11Atom.CLIPBOARD), server.atom(form), server.atom(X11Atom.DESKHAND)));
            X11Packet notice = notices.take(deadline.within(OWNER_PATIENCE), WAITING);
            if (notice.i32(20) == 0) {
                return Optional.empty();
            }
            var content = new ByteArrayOutputStream();
            if (take(window, content, deadline) == server.atom(X11Atom.INCR)) {
                content.reset();
                // An empty chunk ends the text.
                int before;
                do {
                    deadline.check(WAITING);
                    values.take(deadline.within(OWNER_PATIENCE), WAITING);
                    before = content.size();
                } while (take(window, content, deadline) == 0 || content.size() != before);
            }
            return Optional.of(content.toByteArray());
        } finally {
            server.connection().send(X11Protocol.destroyWindow(window));
        }
    }

    /** Appends the property's bytes and deletes it. Returns its type, which is 0 if it was not set. */
    private int take(int window, ByteArrayOutputStream content, Deadline deadline) {
        for (int offset = 0; ; offset += WORDS_PER_READ) {
            deadline.check(WAITING);
            var request = X11Protocol.getProperty(window, server.atom(X11Atom.DESKHAND), offset, WORDS_PER_READ, true);
            var part = new X11Property(server.connection().answer(request, deadline));
            content.writeBytes(part.bytes());
            DriverFailures.requireClipboardFits(content.size());
            if (!part.hasMore()) {
                return part.type();
            }
        }
    }
}
