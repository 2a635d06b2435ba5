package dev.deskhand.bench.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.deskhand.bench.measure.BenchmarkReport;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.TestDisplay;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What watching a desktop costs the runtime. The viewers speak the console's protocol, and draw nothing. */
final class ScreencastBenchmark {
    private static final String TOKEN = "the-token-of-this-benchmark";
    private static final Duration WARM_UP = Duration.ofSeconds(12);
    private static final Duration SPAN = Duration.ofSeconds(8);
    private static final int CROWD = 20;

    /** One open console. */
    private final class Viewer implements WebSocket.Listener {
        private final AtomicLong frames = new AtomicLong();
        private final AtomicLong bytes = new AtomicLong();
        private final StringBuilder message = new StringBuilder();
        private final CompletableFuture<WebSocket> opened = new CompletableFuture<>();
        private CompletableFuture<WebSocket> sending = opened;
        private long mark;

        @Override
        public @Nullable CompletionStage<?> onText(WebSocket socket, CharSequence text, boolean last) {
            message.append(text);
            if (last) {
                JsonNode value = Json.parse(message.toString()).path("value");
                message.setLength(0);
                if (value.has("session")) {
                    session.complete(value.get("session").asString());
                }
            }
            return null;
        }

        @Override
        public void onOpen(WebSocket socket) {
            opened.complete(socket);
            socket.request(Long.MAX_VALUE);
        }

        @Override
        public @Nullable CompletionStage<?> onBinary(WebSocket socket, ByteBuffer part, boolean last) {
            bytes.addAndGet(part.remaining());
            if (last) {
                frames.incrementAndGet();
                send("next");
            }
            return null;
        }

        synchronized void send(String text) {
            sending = sending.thenCompose(socket -> socket.sendText(text, true));
        }

        void leave() {
            opened.join().abort();
        }
    }

    /**
     * One span of watching.
     *
     * @param cpu the runtime's, in percent of a core
     * @param fps of the viewer that got the fewest
     */
    private record Cost(double cpu, double fps) {}

    private final HttpClient http = HttpClient.newHttpClient();
    private final List<Viewer> viewers = new ArrayList<>();
    private final CompletableFuture<String> session = new CompletableFuture<>();
    private final ChildProcess runtime;
    private final String url;

    private ScreencastBenchmark(ScratchUser scratch, TestDisplay display) throws IOException {
        runtime = scratch.start(
                display.environment().with("DESKHAND_TOKEN", TOKEN),
                SourceTree.launcher().toString(),
                "serve",
                "--port",
                "0");
        url = new BufferedReader(new InputStreamReader(runtime.output(), UTF_8))
                .readLine()
                .replaceFirst(".*(http://[0-9.:]+[0-9]).*", "$1");
    }

    static void measure(ScratchUser scratch, BenchmarkReport report) {
        try (var display = TestDisplay.start(scratch, TestDisplay.Option.NO_ACCESSIBILITY);
                InputStream script = requireNonNull(ScreencastBenchmark.class.getResourceAsStream("scrolling.js"))) {
            ChildProcess moving = display.start("gjs", "-c", new String(script.readAllBytes(), UTF_8));
            new ScreencastBenchmark(scratch, display).run(moving, report);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void run(ChildProcess moving, BenchmarkReport report) {
        setViewers(CROWD);
        var _ = watch(WARM_UP);
        Cost crowd = watch(SPAN);
        setViewers(1);
        Cost one = watch(SPAN);
        Viewer first = viewers.getFirst();
        String frameSize = BenchmarkReport.number(first.bytes.get() / 1000.0 / first.frames.get()) + " KB a frame";
        report.row(
                "Screencast of a moving 1280x800 desktop",
                BenchmarkReport.number(one.fps()) + " frames a second",
                frameSize,
                "",
                "15",
                Math.round(one.fps()) >= 15);
        double ratio = crowd.cpu() / one.cpu();
        report.row(
                "The same for " + CROWD + " viewers",
                percent(crowd) + ", " + BenchmarkReport.number(crowd.fps()) + " frames a second each",
                "one viewer " + percent(one),
                BenchmarkReport.number(ratio) + "x its CPU",
                "at most 3x",
                ratio <= 3 && Math.round(crowd.fps()) >= 15);

        moving.close();
        var _ = watch(Duration.ofSeconds(1));
        Cost still = watch(SPAN);
        report.row("Screencast of a still desktop", percent(still), "", "", "under 2%", still.cpu() < 2);
    }

    private void setViewers(int count) {
        while (viewers.size() > count) {
            viewers.removeLast().leave();
        }
        while (viewers.size() < count) {
            var viewer = new Viewer();
            http.newWebSocketBuilder()
                    .header("Authorization", "Bearer " + TOKEN)
                    .buildAsync(URI.create(url.replace("http", "ws") + "/console/socket"), viewer)
                    .join();
            if (viewers.isEmpty()) {
                viewer.send(Json.write(TestArguments.of("{id: 1, op: 'start', with: {sandbox: false}}")));
            }
            viewer.send(Json.write(TestArguments.of(
                    "{id: 2, op: 'watch', session: %s}",
                    Deadline.after(Duration.ofMinutes(1)).await(session, "starting a session"))));
            viewer.send("next");
            viewers.add(viewer);
        }
    }

    private Cost watch(Duration span) {
        viewers.forEach(viewer -> viewer.mark = viewer.frames.get());
        Duration before = cpu();
        long began = System.nanoTime();
        Deadline.pause(span);
        double nanos = System.nanoTime() - began;
        long fewest = viewers.stream()
                .mapToLong(viewer -> viewer.frames.get() - viewer.mark)
                .min()
                .orElseThrow();
        return new Cost(100 * cpu().minus(before).toNanos() / nanos, fewest * 1e9 / nanos);
    }

    private Duration cpu() {
        return runtime.handle().info().totalCpuDuration().orElseThrow();
    }

    private static String percent(Cost cost) {
        return BenchmarkReport.number(cost.cpu()) + "% of a core";
    }
}
