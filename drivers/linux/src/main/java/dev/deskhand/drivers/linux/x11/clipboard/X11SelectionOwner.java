package dev.deskhand.drivers.linux.x11.clipboard;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.collection.BoundedMap;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.linux.x11.server.X11Atom;
import dev.deskhand.drivers.linux.x11.server.X11Protocol;
import dev.deskhand.drivers.linux.x11.server.X11Server;
import dev.deskhand.drivers.linux.x11.wire.X11Packet;
import dev.deskhand.drivers.linux.x11.wire.X11Request;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;

/** Hands our text to the programs that ask for it. It runs on the connection's reading thread. */
final class X11SelectionOwner {
    private static final int CHUNK_BYTES = 128 << 10;
    private static final int MAX_TRANSFERS = 16;
    private static final int DELETED = 1;
    private static final List<X11Atom> OFFERED = List.of(
            X11Atom.TARGETS, X11Atom.TIMESTAMP, X11Atom.UTF8_STRING, X11Atom.PLAIN_UTF8, X11Atom.TEXT, X11Atom.STRING);

    private record Held(byte[] utf8, int since) {}

    private record Destination(int window, int property) {}

    private record Transfer(int type, ByteBuffer rest) {}

    private final X11Server server;
    private final int window;
    private final Map<Destination, Transfer> transfers = BoundedMap.newest(MAX_TRANSFERS);
    private volatile Held held = new Held(new byte[0], 0);

    X11SelectionOwner(X11Server server) {
        this.server = server;
        window = server.hiddenWindow();
        var _ = server.connection().listen(this::handle);
    }

    /** Whether the server confirms that the clipboard is now ours. */
    boolean claim(byte[] utf8, Deadline deadline) {
        int clipboard = server.atom(X11Atom.CLIPBOARD);
        int now = server.now(deadline);
        held = new Held(utf8, now);
        server.connection().send(X11Protocol.setSelectionOwner(window, clipboard, now));
        X11Packet owner = server.connection().answer(X11Protocol.getSelectionOwner(clipboard), deadline);
        return owner.i32(8) == window;
    }

    private void handle(X11Packet event) {
        if (event.code() == X11Protocol.SELECTION_REQUEST && event.i32(8) == window) {
            int target = event.i32(20);
            // Very old programs name no property, and mean the target.
            var to = new Destination(event.i32(12), event.i32(24) == 0 ? target : event.i32(24));
            int filled = fill(to, target) ? to.property() : 0;
            var notice = new X11Request(X11Protocol.SELECTION_NOTIFY, 0)
                    .u32(event.i32(4), to.window(), event.i32(16), target, filled);
            server.connection().send(X11Protocol.sendEvent(to.window(), 0, notice));
        } else if (event.code() == X11Protocol.PROPERTY_NOTIFY && event.u8(16) == DELETED) {
            sendNextChunk(new Destination(event.i32(4), event.i32(8)));
        }
    }

    private boolean fill(Destination to, int target) {
        Held now = held;
        if (target == server.atom(X11Atom.TARGETS)) {
            setNumbers(to, X11Atom.ATOM, OFFERED.stream().mapToInt(server::atom).toArray());
        } else if (target == server.atom(X11Atom.TIMESTAMP)) {
            setNumbers(to, X11Atom.INTEGER, now.since());
        } else if (target == server.atom(X11Atom.STRING)) {
            setText(to, target, new String(now.utf8(), UTF_8).getBytes(ISO_8859_1));
        } else if (target == server.atom(X11Atom.UTF8_STRING) || target == server.atom(X11Atom.TEXT)) {
            setText(to, server.atom(X11Atom.UTF8_STRING), now.utf8());
        } else if (target == server.atom(X11Atom.PLAIN_UTF8)) {
            setText(to, target, now.utf8());
        } else {
            return false;
        }
        return true;
    }

    private void setNumbers(Destination to, X11Atom type, int... numbers) {
        server.connection().send(X11Protocol.setProperty(to.window(), to.property(), server.atom(type), numbers));
    }

    private void setText(Destination to, int type, byte[] text) {
        transfers.remove(to);
        if (text.length <= CHUNK_BYTES) {
            server.connection().send(X11Protocol.setProperty(to.window(), to.property(), type, text));
            return;
        }
        transfers.put(to, new Transfer(type, ByteBuffer.wrap(text)));

        server.watch(to.window());
        setNumbers(to, X11Atom.INCR, text.length);
    }

    /** The receiver asks for each chunk by deleting the one before. An empty chunk ends the text. */
    private void sendNextChunk(Destination to) {
        Transfer transfer = transfers.get(to);
        if (transfer != null) {
            byte[] chunk = new byte[Math.min(CHUNK_BYTES, transfer.rest().remaining())];
            transfer.rest().get(chunk);
            server.connection().send(X11Protocol.setProperty(to.window(), to.property(), transfer.type(), chunk));
            if (chunk.length == 0) {
                transfers.remove(to);
            }
        }
    }
}
