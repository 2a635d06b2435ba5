package dev.deskhand.drivers.linux.x11;

import static dev.deskhand.drivers.common.TestDesktop.fails;
import static dev.deskhand.drivers.common.TestDesktop.soon;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.drivers.linux.system.StreamSocket;
import dev.deskhand.drivers.linux.x11.wire.X11Connection;
import dev.deskhand.drivers.linux.x11.wire.X11Endpoint;
import dev.deskhand.drivers.linux.x11.wire.X11Request;
import java.io.IOException;
import java.io.InputStream;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Answers that Xvfb cannot be made to give, from a scripted server. */
class MalformedX11ServerTest {
    private static X11Endpoint scripted(String socket) {
        return new X11Endpoint(socket, 0, () -> StreamSocket.unix(socket), () -> new byte[0]);
    }

    @TempDir
    Path folder;

    @Test
    void xwaylandIsRefusedEvenWhenTheEnvironmentDoesNotGiveItAway() throws IOException {
        Failure failure = connect(
                Code.UNSUPPORTED_SESSION, (asked, reply) -> reply.put(8, (byte) (asked.contains("XWAYLAND") ? 1 : 0)));

        assertThat(failure.getMessage()).contains("XWayland", "sandbox");
    }

    @Test
    void aReplyOfGigabytesEndsTheConnectionInsteadOfFillingMemory() throws IOException {
        Failure failure = connect(Code.DISPLAY_LOST, (_, reply) -> reply.putInt(4, -1));

        assertThat(failure.getMessage()).contains("announced a reply");
    }

    @Test
    void repliesFindTheirRequestsAfterTheSequenceNumbersHaveWrapped() throws IOException {
        Path socket = folder.resolve("x");
        try (var listener =
                ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(socket))) {
            Thread.ofPlatform()
                    .daemon()
                    .start(() -> serve(listener, (asked, reply) -> reply.put(8, asked.getBytes(ISO_8859_1))));
            try (X11Connection connection = X11Connection.open(scripted(socket.toString()), soon())) {
                for (int first = 0; first < 70_000; first += 1000) {
                    int[] numbers = IntStream.range(first, first + 1000).toArray();
                    var replies = IntStream.of(numbers)
                            .mapToObj(number -> connection.ask(new X11Request(1, 0).u32(number)))
                            .toList();

                    assertThat(replies.stream()
                                    .mapToInt(reply ->
                                            X11Connection.await(reply, soon()).i32(8))
                                    .toArray())
                            .isEqualTo(numbers);
                }
            }
        }
    }

    private Failure connect(Code expected, BiConsumer<String, ByteBuffer> script) throws IOException {
        Path socket = folder.resolve("x");
        try (var listener =
                ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(socket))) {
            Thread.ofPlatform().daemon().start(() -> serve(listener, script));
            return fails(expected, () -> X11Capabilities.open(scripted(socket.toString()), pid -> pid, soon()));
        }
    }

    private static void serve(ServerSocketChannel listener, BiConsumer<String, ByteBuffer> script) {
        try (SocketChannel client = listener.accept()) {
            InputStream in = Channels.newInputStream(client);
            in.skipNBytes(12);
            client.write(bytes(80).put(0, (byte) 1).putShort(6, (short) 18).put(28, (byte) 1));
            for (short sequence = 1; ; sequence++) {
                byte[] head = in.readNBytes(4);
                if (head.length < 4) {
                    return;
                }
                String asked = new String(in.readNBytes(head[2] * 4 - 4), ISO_8859_1);
                ByteBuffer reply = bytes(32).put(0, (byte) 1).putShort(2, sequence);
                script.accept(asked, reply);
                client.write(reply);
            }
        } catch (IOException _) {
            // The driver hung up, as it should.
        }
    }

    private static ByteBuffer bytes(int count) {
        return ByteBuffer.allocate(count).order(ByteOrder.LITTLE_ENDIAN);
    }
}
