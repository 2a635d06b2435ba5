package dev.deskhand.drivers.linux.dbus;

import static dev.deskhand.drivers.common.TestDesktop.fails;
import static dev.deskhand.drivers.common.TestDesktop.soon;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.linux.system.StreamSocket;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a real bus cannot be made to do, from a scripted peer. */
class DbusConnectionTest {
    private static final DbusCall CALL = DbusCall.of("a.b", "/", "a.b", "C");
    private static final int SERIAL_OFFSET = 8;

    @TempDir
    Path folder;

    private CompletableFuture<SocketChannel> peer;

    @AfterEach
    void hangUp() throws IOException {
        if (peer != null) {
            peer.join().close();
        }
    }

    @Test
    void aRefusalIsNamed() {
        assertThatIOException().isThrownBy(() -> connect("REJECTED")).withMessage("it refused this user");
    }

    @Test
    void aLongAnswerArrivesWhole() throws IOException {
        byte[] text = "0123456789".repeat(30_000).getBytes(US_ASCII);
        try (DbusConnection connection = connect("OK 1")) {
            CompletableFuture<DbusMessage> answer = connection.send(CALL);
            var in = Channels.newInputStream(peer.join());
            in.skipNBytes("\0AUTH EXTERNAL\r\nBEGIN\r\n".length() + SERIAL_OFFSET);
            int serial = ByteBuffer.wrap(in.readNBytes(4))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .getInt();

            peer.join().write(header(ByteOrder.BIG_ENDIAN, serial, 5 + text.length));
            Channels.newOutputStream(peer.join())
                    .write(ByteBuffer.allocate(5 + text.length)
                            .putInt(text.length)
                            .put(text)
                            .array());

            assertThat(soon().await(answer, "testing").value().text()).isEqualTo(new String(text, US_ASCII));
        }
    }

    @Test
    void anOversizedAnswerEndsTheConnectionAndEveryCallOnIt() throws IOException {
        try (DbusConnection connection = connect("OK 1")) {
            CompletableFuture<DbusMessage> answer = connection.send(CALL);

            peer.join().write(header(ByteOrder.LITTLE_ENDIAN, 1, 65 << 20));

            assertThat(soon().await(answer, "testing").peerLeft()).isTrue();
            assertThat(connection.call(CALL, soon(), "testing").peerLeft()).isTrue();
        }
    }

    @Test
    void aPeerThatStopsReadingHoldsNobodyUpAndIsDroppedBeforeItFillsOurMemory() throws IOException {
        DbusCall large = CALL.with("s", "x".repeat(4 << 20));
        try (DbusConnection connection = connect("OK 1")) {
            fails(Code.TIMEOUT, () -> connection.call(large, Deadline.after(Duration.ofMillis(50)), "testing"));
            assertThat(connection.isOpen()).isTrue();

            for (int count = 0; count < 8; count++) {
                var _ = connection.send(large);
            }

            assertThat(soon().completes(connection.closed())).isTrue();
        }
    }

    @Property(seed = "5", tries = 300)
    void aHeaderIsReadInEitherByteOrder(@ForAll boolean big, @ForAll int serial, @ForAll @IntRange(max = 99) int body) {
        ByteOrder order = big ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;

        assertThat(DbusHeader.parse(header(order, serial, body).array(), order))
                .isEqualTo(new DbusHeader(
                        DbusHeader.RETURN, order, "", "", "", Integer.toUnsignedLong(serial), "", "s", 0));
    }

    /** Of an answer that holds one string. */
    private static ByteBuffer header(ByteOrder order, int replyTo, int bodyBytes) {
        return ByteBuffer.allocate(32)
                .order(order)
                .put(new byte[] {(byte) (order == ByteOrder.BIG_ENDIAN ? 'B' : 'l'), DbusHeader.RETURN, 0, 1})
                .putInt(bodyBytes)
                .putInt(1)
                .putInt(15)
                .put(new byte[] {5, 1, 'u', 0})
                .putInt(replyTo)
                .put(new byte[] {8, 1, 'g', 0, 1, 's', 0})
                .rewind();
    }

    private DbusConnection connect(String greeting) throws IOException {
        Path socket = folder.resolve("peer");
        var listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(socket));
        peer = CompletableFuture.supplyAsync(
                () -> {
                    try (listener) {
                        SocketChannel accepted = listener.accept();
                        accepted.write(US_ASCII.encode(greeting + "\r\n"));
                        return accepted;
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                Thread::startVirtualThread);
        return DbusConnection.toPeer(StreamSocket::unix, "unix:path=" + socket, soon());
    }
}
