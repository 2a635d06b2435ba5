package dev.deskhand.acceptance.release;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SourceTree;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The session cookies that release 0.1.0 kept for the profile {@code work}; the rest of a profile is the browser's. */
class ReleasedBrowserProfileIT {
    private static final String COOKIES = "browser/profiles/chromium-work/session-cookies.json";
    private static final Path FIXTURE = SourceTree.root().resolve("acceptance/src/test/resources/release-0.1.0");

    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    @Test
    void theSiteGetsThemAndTheyAreKeptAgainAsTheyWere() throws IOException {
        String released = Files.readString(FIXTURE.resolve(COOKIES));
        Path file =
                ScratchUser.write(new UserFolders(scratch.environment()).data().resolve(COOKIES), released);
        Map<String, String> received = new ConcurrentHashMap<>();
        var site = HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        site.createContext("/", exchange -> {
            received.put(
                    exchange.getRequestURI().getPath(),
                    String.valueOf(exchange.getRequestHeaders().getFirst("Cookie")));
            exchange.getResponseHeaders().add("Content-Type", "text/html");
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        site.start();
        try (var server = McpProcess.deskhand(scratch, scratch.environment())) {
            String url = "http://127.0.0.1:" + site.getAddress().getPort() + "/app";
            server.ok("browse_open", "{url: %s, profile: 'work'}", url);
            assertThat(file).doesNotExist();
            server.finish();
        } finally {
            site.stop(0);
        }

        assertThat(received).containsEntry("/app", "theme=dark; login=kept");
        assertThat(Json.parse(Files.readString(file))).containsExactlyInAnyOrderElementsOf(Json.parse(released));
    }
}
