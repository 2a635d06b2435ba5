package dev.deskhand.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Response;

/** A reply of server-sent events. Writing throws once the client has gone, which is the only way to learn of that. */
public record ServerSentEvents(Response response) {

    /** Neither the type nor the data may hold a line break. */
    public void send(String type, String data) throws IOException {
        write("event: " + type + "\ndata: " + data + "\n\n");
    }

    public void keepAlive() throws IOException {
        write(":\n\n");
    }

    private synchronized void write(String text) throws IOException {
        Content.Sink.write(response, false, ByteBuffer.wrap(text.getBytes(UTF_8)));
    }
}
