package dev.deskhand.core.websocket;

import static dev.deskhand.core.websocket.WebSocketFramesTest.serverFrame;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.core.time.Deadline;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebSocketClientTest {
    private static final int CAP = 1 << 20;

    @AutoClose
    private final ServerSocket server = new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));

    @AutoClose("shutdownNow")
    private final ExecutorService threads = Executors.newCachedThreadPool();

    private final URI address = URI.create("ws://127.0.0.1:" + server.getLocalPort() + "/é?k=a%20b");
    private final Deadline deadline = Deadline.after(Duration.ofMinutes(1));
    private volatile List<String> request = List.of();

    WebSocketClientTest() throws IOException {}

    @Test
    void messagesTravelBothWaysAPingIsAnsweredAndACloseEndsIt() throws Exception {
        Future<Socket> accepted = threads.submit(this::upgrade);
        try (var client = WebSocketClient.connect(address, null, CAP, deadline);
                Socket peer = accepted.get()) {
            assertThat(request).startsWith("GET /%C3%A9?k=a%20b HTTP/1.1", "Host: " + address.getAuthority());
            var received = new CompletableFuture<String>();
            client.listen((message, text) -> received.complete(text + " " + new String(message, UTF_8)));
            client.send("Grüße");
            assertThat(shortFrameFrom(peer)).isEqualTo("81 Grüße");

            peer.getOutputStream().write(serverFrame(0x89, "there?".getBytes(UTF_8)));
            assertThat(shortFrameFrom(peer)).isEqualTo("8a there?");
            peer.getOutputStream().write(serverFrame(0x82, "hello".getBytes(UTF_8)));
            peer.getOutputStream().write(serverFrame(0x88, new byte[0]));
            assertThat(received.get()).isEqualTo("false hello");
            assertThat(client.closed().get()).isEqualTo("it closed the connection");
            assertThat(peer.getInputStream().read()).isNegative();
        }
    }

    @Test
    void itSpeaksThroughAnyStreamsAndClosesTheirOwnerWhenThePeerFallsSilent() throws Exception {
        Future<Socket> accepted = threads.submit(this::upgrade);
        var tunnel = new Socket(server.getInetAddress(), server.getLocalPort());
        try (var client = WebSocketClient.over(
                        tunnel.getInputStream(),
                        tunnel.getOutputStream(),
                        tunnel,
                        URI.create("ws://guest:8000"),
                        CAP,
                        deadline);
                Socket peer = accepted.get()) {
            assertThat(request).startsWith("GET / HTTP/1.1", "Host: guest:8000");
            client.listen((_, _) -> {});
            client.keepAlive(Duration.ofMillis(10), Duration.ofSeconds(1));
            assertThat(client.closed().get()).isEqualTo("nothing was heard for 1 s");
            assertThat(peer.getInputStream().readAllBytes()).startsWith(0x89, 0x80);
        }
    }

    @Test
    void aPeerThatDoesNotReadHoldsNoSenderUpAndIsDropped() throws Exception {
        Future<Socket> accepted = threads.submit(this::upgrade);
        try (var client = WebSocketClient.connect(address, null, CAP, deadline);
                var _ = accepted.get()) {
            for (int i = 0; i < 64; i++) {
                client.send("x".repeat(CAP));
            }
            assertThat(client.closed()).isCompletedWithValue("it takes no more messages");
        }
    }

    @Test
    void aServerThatNeverAnswersIsLeftAtTheDeadline() {
        assertThatThrownBy(() -> WebSocketClient.connect(address, null, CAP, Deadline.after(Duration.ofMillis(50))))
                .isInstanceOf(SocketTimeoutException.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            HTTP/1.1 403 Forbidden | it answers HTTP 403
            HTTP/1.1 101 Switching | it does not speak WebSocket
            SSH-2.0-other          | it does not speak HTTP
            """)
    void aServerOfAnotherKindIsNamed(String status, String cause) {
        var _ = threads.submit(() -> {
            try (Socket peer = accept()) {
                peer.getOutputStream().write((status + "\r\nSec-WebSocket-Accept: wrong\r\n\r\n").getBytes(UTF_8));
                return peer.getInputStream().read();
            }
        });
        assertThatThrownBy(() -> WebSocketClient.connect(address, null, CAP, deadline))
                .hasMessage(cause);
    }

    private Socket accept() throws IOException {
        Socket peer = server.accept();
        request = new BufferedReader(new InputStreamReader(peer.getInputStream(), UTF_8))
                .lines()
                .takeWhile(line -> !line.isEmpty())
                .toList();
        return peer;
    }

    private Socket upgrade() throws Exception {
        Socket peer = accept();
        String key = request.getLast().replace("Sec-WebSocket-Key: ", "");
        byte[] proof = MessageDigest.getInstance("SHA-1")
                .digest((key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11").getBytes(UTF_8));
        String head = "HTTP/1.1 101 Switching Protocols\r\nsec-websocket-accept: "
                + Base64.getEncoder().encodeToString(proof) + "\r\n\r\n";
        peer.getOutputStream().write(head.getBytes(UTF_8));
        return peer;
    }

    /** Its first byte in hex, and its unmasked payload. */
    private static String shortFrameFrom(Socket peer) throws IOException {
        InputStream in = peer.getInputStream();
        byte[] header = in.readNBytes(6);
        byte[] payload = in.readNBytes(header[1] & 0x7F);
        for (int i = 0; i < payload.length; i++) {
            payload[i] ^= header[2 + i % 4];
        }
        return "%02x %s".formatted(header[0], new String(payload, UTF_8));
    }
}
