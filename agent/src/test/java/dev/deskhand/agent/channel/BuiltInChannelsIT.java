package dev.deskhand.agent.channel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.ScratchUser;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class BuiltInChannelsIT {
    private record Post(String path, Headers headers, String body) {}

    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    private final TestNotificationSender send =
            new TestNotificationSender(scratch, ChannelPlatform.LINUX, scratch.environment());
    private final List<Post> posts = new CopyOnWriteArrayList<>();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final String host = "127.0.0.1:" + server.getAddress().getPort();

    BuiltInChannelsIT() throws IOException {
        server.createContext("/", exchange -> {
            String path = exchange.getRequestURI().getPath();
            posts.add(new Post(
                    path,
                    exchange.getRequestHeaders(),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
            exchange.getResponseHeaders().add("Location", "/204");
            if (!path.equals("/silent")) {
                exchange.sendResponseHeaders(Integer.parseInt(path.substring(1)), -1);
            }
        });
        server.start();
    }

    @AfterEach
    void noTextWasRun() {
        server.stop(0);
        assertThat(file("made")).doesNotExist();
    }

    private Path file(String name) {
        return scratch.workspace().resolve(name);
    }

    @Test
    void aWebhookGetsTheMessageWithoutTheConversation() {
        send.to("webhook", "{url: %s, headers: {'X-Team': 7}}", "http://me:pw@" + host + "/204");
        Post post = posts.getFirst();
        assertThat(Json.parse(post.body()))
                .isEqualTo(((ObjectNode) TestNotificationSender.MESSAGE.deepCopy()).without("lastUserMessage"));
        assertThat(List.of("Content-Type", "X-Team", "Authorization"))
                .map(post.headers()::getFirst)
                .containsExactly("application/json", "7", "Basic bWU6cHc=");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /500?hunter2    | Bearer hunter2  | 5000 | answered 500     | 1
            /307?hunter2    | Bearer hunter2  | 5000 | answered 307     | 1
            /silent?hunter2 | Bearer hunter2  | 200  | within 200 ms    | 1
            /204? hunter2   | Bearer hunter2  | 5000 | not an http      | 0
            /204            | Bearer~hunter2  | 5000 | cannot be sent   | 0
            /204?hunter2    | {env:TOKEN}     | 5000 | TOKEN, which is  | 0
            """)
    void aFailedWebhookIsNotRepeatedAndItsErrorHasNoCredential(
            String path, String token, int millis, String said, int most) {
        assertThatExceptionOfType(Failure.class)
                .isThrownBy(() -> send.to(
                        "webhook",
                        "{url: %s, headers: {Authorization: %s}, timeoutMs: %s}",
                        "http://" + host + path,
                        token.replace('~', '\n'),
                        millis))
                .withMessageContaining(said)
                .withMessageNotContaining("hunter2")
                .withNoCause();
        assertThat(posts).hasSizeLessThanOrEqualTo(most);
    }

    @Test
    void aFileGetsWholeLinesFromManyWriters() throws IOException {
        IntStream.range(0, 40).parallel().forEach(_ -> send.to("file", "{path: 'logs/new/n.jsonl'}"));
        assertThat(Files.readAllLines(file("logs/new/n.jsonl")))
                .hasSize(40)
                .allMatch(line -> Json.parse(line).equals(TestNotificationSender.MESSAGE));
    }

    @Test
    void aProjectCannotLinkTheFileToAnotherOfTheUsers() throws IOException {
        Path other = ScratchUser.write(scratch.home().resolve("other"), "");
        Files.createSymbolicLink(file("n.jsonl"), other);
        assertThatExceptionOfType(Failure.class).isThrownBy(() -> send.to("file", "{path: 'n.jsonl'}"));
        assertThat(other).isEmptyFile();
    }

    @Test
    void aCommandGetsTheTextAsData() throws IOException {
        send.to(
                "custom_command",
                "{command: %s, passAsStdin: true, env: {NOTICE_EVENT_TYPE: 'mine'}}",
                "printf '%s|' \"$NOTICE_TITLE\" \"$NOTICE_BODY\" $NOTICE_EVENT_TYPE '{title}' >vars; cat >input; seq 99999");
        assertThat(file("vars"))
                .hasContent(TestNotificationSender.TITLE + "|" + TestNotificationSender.BODY + "|mine|{title}|");
        assertThat(Json.parse(Files.readString(file("input")))).isEqualTo(TestNotificationSender.MESSAGE);
        send.to("custom_command", "{command: 'cat >input'}");
        assertThat(file("input")).isEmptyFile();
    }

    @Test
    void aFailedCommandGivesItsCodeAndNotItsOutput() {
        assertThatExceptionOfType(Failure.class)
                .isThrownBy(() -> send.to("custom_command", "{command: 'echo hunter2 >&2; exit 3'}"))
                .withMessageContaining("code 3")
                .withMessageNotContaining("hunter2");
    }

    @Test
    @Tag("heavy")
    void aCommandThatHangsIsEnded() throws IOException {
        assertThatExceptionOfType(Failure.class)
                .isThrownBy(() -> send.to("custom_command", "{command: 'echo $$ >pid; exec sleep 600'}"))
                .withMessageContaining("ended after 10 s");
        assertThat(ProcessHandle.of(Long.parseLong(Files.readString(file("pid")).strip())))
                .isEmpty();
    }

    @Test
    void theChimeReachesARealPlayersDevice() throws IOException {
        Path played = file("played.raw");
        ScratchUser.write(
                scratch.home().resolve(".asoundrc"),
                "pcm.!default { type file; file \"" + played + "\"; format raw; slave.pcm { type null } }");
        Path bin = Files.createDirectories(scratch.root().resolve("bin"));
        Files.createSymbolicLink(
                bin.resolve("aplay"), scratch.environment().program("aplay").orElseThrow());
        Files.createSymbolicLink(
                bin.resolve("paplay"), scratch.environment().program("false").orElseThrow());
        var alsa = new TestNotificationSender(
                scratch, ChannelPlatform.LINUX, scratch.environment().with("PATH", bin.toString()));
        alsa.to("sound", "{}");
        byte[] samples = Files.readAllBytes(played);
        assertThat(samples.length).isGreaterThanOrEqualTo(17_640);
        assertThat(IntStream.range(0, samples.length)
                        .filter(i -> samples[i] != 0)
                        .count())
                .isGreaterThan(10_000);

        Files.delete(played);
        ScratchUser.write(file("song.mp3"), "not a wave");
        assertThatExceptionOfType(Failure.class).isThrownBy(() -> alsa.to("sound", "{soundPath: 'song.mp3'}"));
        assertThat(played).doesNotExist();
    }
}
