package dev.deskhand.acceptance.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.Socket;
import java.net.URI;

/** A connection on which a test writes the bytes itself. */
final class RawHttpConnection implements AutoCloseable {
    private final Socket socket;

    RawHttpConnection(URI url) throws IOException {
        socket = new Socket(url.getHost(), url.getPort());
        socket.setSoTimeout(60_000);
    }

    /** The status with which a request, given as its lines up to the body, is answered. */
    static int status(URI url, String... lines) throws IOException {
        try (var raw = new RawHttpConnection(url)) {
            return raw.write(String.join("\r\n", lines) + "\r\n\r\n").status();
        }
    }

    RawHttpConnection write(String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(ISO_8859_1));
        return this;
    }

    int status() throws IOException {
        return Integer.parseInt(new String(socket.getInputStream().readNBytes(12), ISO_8859_1).substring(9));
    }

    String rest() throws IOException {
        return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }

    /** Sends one more byte, and tells whether the server has answered or hung up. */
    boolean trickleEnded() {
        try {
            write("x");
            return socket.getInputStream().available() > 0;
        } catch (IOException _) {
            return true;
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
