package dev.deskhand.browser.cdp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.process.ChildProcess;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;

/** The pipes of a browser that we started. No port is opened, and the browser ends when they close. */
final class CdpPipeTransport implements CdpTransport {
    private final ChildProcess browser;
    private final BlockingQueue<String> unsent = new LinkedBlockingQueue<>();

    CdpPipeTransport(ChildProcess browser) {
        this.browser = browser;
    }

    @Override
    public void start(Consumer<byte[]> receiver, Runnable ended) {
        Thread.ofPlatform().daemon().name("browser-reader").start(() -> {
            try {
                split(browser.output(), receiver);
            } catch (IOException _) {
                // The pipe closes under the reader when the browser ends.
            } finally {
                ended.run();
            }
        });
        Thread writer = Thread.ofPlatform().daemon().name("browser-writer").start(() -> write(ended));
        var _ = browser.exit().thenRun(writer::interrupt).thenRun(ended);
    }

    /** Hands on each message, which ends in a zero byte. */
    static void split(InputStream in, Consumer<byte[]> receiver) throws IOException {
        byte[] chunk = new byte[64 * 1024];
        var message = new ByteArrayOutputStream();
        for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
            int start = 0;
            for (int i = 0; i < count; i++) {
                if (chunk[i] == 0) {
                    message.write(chunk, start, i - start);
                    receiver.accept(message.toByteArray());
                    message = new ByteArrayOutputStream();
                    start = i + 1;
                }
            }
            message.write(chunk, start, count - start);
        }
    }

    @Override
    public void send(String message) {
        unsent.add(message);
    }

    private void write(Runnable ended) {
        OutputStream out = browser.input();
        try {
            while (true) {
                out.write(unsent.take().getBytes(UTF_8));
                out.write(0);
                out.flush();
            }
        } catch (IOException | InterruptedException _) {
            ended.run();
        }
    }

    @Override
    public void close() {
        browser.close();
    }
}
