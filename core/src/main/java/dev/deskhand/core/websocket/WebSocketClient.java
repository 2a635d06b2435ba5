package dev.deskhand.core.websocket;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.time.Deadline;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One WebSocket connection. Only its own two threads touch the streams, so no caller waits for a peer that has stopped.
 * They are platform threads, since a program's streams may pin a virtual one.
 */
public final class WebSocketClient implements AutoCloseable {
    /** How many of the largest messages may wait for a peer that does not read. */
    private static final int MAX_UNSENT_MESSAGES = 4;

    /** A pod's input stream makes one message of each write, and the cluster limits those. */
    private static final int WRITE_BYTES = 64 << 10;

    private static final int BUFFER_BYTES = 16 << 10;
    private static final byte[] EMPTY = {};

    /** Takes whole messages in order, on the reading thread. A text message is UTF-8, which nothing has checked yet. */
    public interface Receiver {
        void receive(byte[] message, boolean text);
    }

    private record Streams(InputStream in, OutputStream out) {}

    private final int maxMessageBytes;
    private final SecureRandom random = new SecureRandom();
    private final BlockingQueue<byte[]> unsent = new LinkedBlockingQueue<>();
    private final AtomicLong unsentBytes = new AtomicLong();
    private final CompletableFuture<InputStream> opened = new CompletableFuture<>();
    private final CompletableFuture<String> closed = new CompletableFuture<>();
    private volatile long heardNanos = System.nanoTime();

    private WebSocketClient(int maxMessageBytes) {
        this.maxMessageBytes = maxMessageBytes;
    }

    /**
     * Connects to a {@code ws} or {@code wss} address, never through a proxy.
     *
     * @param trust null for the system's certificate authorities
     * @throws IOException a {@link SocketTimeoutException} at the deadline, a {@link WebSocketRefusedException}, or
     *     what the network or TLS threw
     */
    public static WebSocketClient connect(
            URI address, @Nullable SSLContext trust, int maxMessageBytes, Deadline deadline) throws IOException {
        var socket = new Socket(Proxy.NO_PROXY);
        return new WebSocketClient(maxMessageBytes).open(address, () -> dial(socket, address, trust), socket, deadline);
    }

    /**
     * Speaks through streams that already lead to a server, such as those of a program inside a container.
     *
     * @param address gives only the path and the {@code Host} header
     * @param owner is closed when the connection ends or fails to open, which must end a read of {@code in}
     */
    public static WebSocketClient over(
            InputStream in, OutputStream out, Closeable owner, URI address, int maxMessageBytes, Deadline deadline)
            throws IOException {
        return new WebSocketClient(maxMessageBytes).open(address, () -> new Streams(in, out), owner, deadline);
    }

    /** Starts to read, once. A receiver that throws loses the connection. */
    public void listen(Receiver receiver) {
        Thread.ofPlatform().daemon().name("websocket-reader").start(() -> read(receiver));
    }

    /** Pings at each interval, and closes the connection once nothing has arrived for as long as {@code silence}. */
    public void keepAlive(Duration interval, Duration silence) {
        Thread.ofVirtual().name("websocket-ping").start(() -> {
            while (!Deadline.after(interval).completes(closed)) {
                if (System.nanoTime() - heardNanos > silence.toNanos()) {
                    close("nothing was heard for " + silence.toSeconds() + " s");
                } else {
                    enqueue(WebSocketFrames.PING, EMPTY);
                }
            }
        });
    }

    /** Never waits. A message that cannot be sent closes the connection, which is how its sender comes to know. */
    public void send(String text) {
        enqueue(WebSocketFrames.TEXT, text.getBytes(UTF_8));
    }

    /** Completes when the connection ends, with a cause such as "it closed the connection". */
    public CompletableFuture<String> closed() {
        return closed;
    }

    /** Ends the connection at once, and drops what is unsent. The first cause stands. */
    public void close(String cause) {
        if (closed.complete(cause)) {
            unsent.clear();
            unsent.add(EMPTY);
        }
    }

    @Override
    public void close() {
        close("we closed the connection");
    }

    private static Streams dial(Socket plain, URI address, @Nullable SSLContext trust) throws IOException {
        boolean secure = "wss".equalsIgnoreCase(address.getScheme());
        String host = address.getHost().replaceAll("[\\[\\]]", "");
        int port = address.getPort() >= 0 ? address.getPort() : secure ? 443 : 80;
        plain.setTcpNoDelay(true);
        plain.connect(new InetSocketAddress(host, port));
        if (!secure) {
            return new Streams(plain.getInputStream(), plain.getOutputStream());
        }
        var factory = trust == null ? (SSLSocketFactory) SSLSocketFactory.getDefault() : trust.getSocketFactory();
        var tls = (SSLSocket) factory.createSocket(plain, host, port, true);
        SSLParameters parameters = tls.getSSLParameters();
        // Without this, a trusted certificate of any name would pass.
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        tls.setSSLParameters(parameters);
        return new Streams(tls.getInputStream(), tls.getOutputStream());
    }

    private WebSocketClient open(URI address, Callable<Streams> opener, Closeable owner, Deadline deadline)
            throws IOException {
        var _ = closed.thenRunAsync(() -> release(owner), Thread::startVirtualThread);
        Thread.ofPlatform().daemon().name("websocket-writer").start(() -> write(address, opener));
        boolean usable = false;
        try {
            if (!deadline.completes(opened)) {
                throw new SocketTimeoutException("it did not answer in time");
            } else if (opened.isCompletedExceptionally()) {
                throw opened.exceptionNow() instanceof IOException e ? e : new IOException(opened.exceptionNow());
            }
            usable = true;
            return this;
        } finally {
            if (!usable) {
                close();
            }
        }
    }

    private void write(URI address, Callable<Streams> opener) {
        try {
            Streams streams = opener.call();
            var in = new BufferedInputStream(notingArrivals(streams.in), BUFFER_BYTES);
            byte[] nonce = new byte[16];
            random.nextBytes(nonce);
            WebSocketHandshake.perform(address, nonce, in, streams.out);
            opened.complete(in);
            for (byte[] frame = unsent.take(); !closed.isDone(); frame = unsent.take()) {
                for (int at = 0; at < frame.length; at += WRITE_BYTES) {
                    streams.out.write(frame, at, Math.min(WRITE_BYTES, frame.length - at));
                }
                streams.out.flush();
                unsentBytes.addAndGet(-frame.length);
            }
        } catch (Exception e) {
            opened.completeExceptionally(e);
        } finally {
            close("the connection broke");
        }
    }

    private void read(Receiver receiver) {
        var frames = new WebSocketFrames(opened.join(), maxMessageBytes);
        try {
            while (!closed.isDone()) {
                WebSocketFrames.Message message = frames.next();
                switch (message.opcode()) {
                    case WebSocketFrames.PING -> enqueue(WebSocketFrames.PONG, message.payload());
                    case WebSocketFrames.PONG -> {}
                    case WebSocketFrames.CLOSE -> close("it closed the connection");
                    default -> receiver.receive(message.payload(), message.opcode() == WebSocketFrames.TEXT);
                }
            }
        } catch (EOFException _) {
            close("it closed the connection");
        } catch (ProtocolException e) {
            close(String.valueOf(e.getMessage()));
        } catch (IOException _) {
            // The cause below says all that a caller can use.
        } catch (RuntimeException e) {
            // Its message could quote what was received, typed text included.
            close("it sent a message that could not be handled (" + e.getClass().getSimpleName() + ")");
        } finally {
            close("the connection broke");
        }
    }

    private void enqueue(int opcode, byte[] payload) {
        if (closed.isDone()) {
            return;
        }
        byte[] frame = WebSocketFrames.encode(opcode, payload, random.nextInt());
        if (unsentBytes.getAndAdd(frame.length) > (long) MAX_UNSENT_MESSAGES * maxMessageBytes) {
            close("it takes no more messages");
        } else {
            unsent.add(frame);
        }
    }

    /** A large message on a slow link is no silence. */
    private InputStream notingArrivals(InputStream in) {
        return new FilterInputStream(in) {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                int count = super.read(into, offset, length);
                heardNanos = System.nanoTime();
                return count;
            }
        };
    }

    private static void release(Closeable owner) {
        try {
            owner.close();
        } catch (IOException e) {
            LoggerFactory.getLogger(WebSocketClient.class).debug("A WebSocket's streams did not close", e);
        }
    }
}
