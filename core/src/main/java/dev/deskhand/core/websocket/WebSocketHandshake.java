package dev.deskhand.core.websocket;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.net.URI;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The HTTP request that opens a WebSocket, and the check of its answer. */
final class WebSocketHandshake {
    private static final String PROTOCOL_ID = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
    private static final int MAX_HEAD_BYTES = 16 << 10;
    private static final Pattern STATUS = Pattern.compile("HTTP/1\\.[01] (\\d{3})\\b");
    private static final Pattern ACCEPT = Pattern.compile("(?im)^Sec-WebSocket-Accept:[ \\t]*(\\S+)");

    private WebSocketHandshake() {}

    /** Leaves {@code in} at the first frame. {@code nonce} is 16 random bytes. */
    static void perform(URI address, byte[] nonce, InputStream in, OutputStream out) throws IOException {
        String key = Base64.getEncoder().encodeToString(nonce);
        out.write(request(URI.create(address.toASCIIString()), key).getBytes(ISO_8859_1));
        out.flush();
        String head = readHead(in);
        Matcher status = STATUS.matcher(head);
        Matcher accept = ACCEPT.matcher(head);
        if (!status.lookingAt()) {
            throw new ProtocolException("it does not speak HTTP");
        } else if (!status.group(1).equals("101")) {
            throw new WebSocketRefusedException(Integer.parseInt(status.group(1)));
        } else if (!accept.find() || !accept.group(1).equals(acceptanceOf(key))) {
            throw new ProtocolException("it does not speak WebSocket");
        }
    }

    private static String request(URI address, String key) {
        String path = address.getRawPath().isEmpty() ? "/" : address.getRawPath();
        return String.join(
                "\r\n",
                "GET " + path + (address.getRawQuery() == null ? "" : "?" + address.getRawQuery()) + " HTTP/1.1",
                "Host: " + address.getHost() + (address.getPort() < 0 ? "" : ":" + address.getPort()),
                "User-Agent: deskhand",
                "Connection: Upgrade",
                "Upgrade: websocket",
                "Sec-WebSocket-Version: 13",
                "Sec-WebSocket-Key: " + key,
                "\r\n");
    }

    private static String readHead(InputStream in) throws IOException {
        var head = new StringBuilder();
        while (head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
            int next = in.read();
            if (next < 0) {
                throw new ProtocolException("it closed the connection");
            } else if (head.length() == MAX_HEAD_BYTES) {
                throw new ProtocolException("its HTTP headers are over " + (MAX_HEAD_BYTES >> 10) + " KiB");
            }
            head.append((char) next);
        }
        return head.toString();
    }

    private static String acceptanceOf(String key) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-1").digest((key + PROTOCOL_ID).getBytes(ISO_8859_1));
            return Base64.getEncoder().encodeToString(digest);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
