package dev.deskhand.acceptance.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.server.http.AccessToken;
import dev.deskhand.server.http.HttpListener;
import dev.deskhand.server.http.HttpRoutes;
import dev.deskhand.server.http.ListenerAccess;
import dev.deskhand.testkit.ExecutorProcess;
import dev.deskhand.testkit.RuntimeProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.TestDisplay;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Who can reach {@code deskhand serve}. */
class LocalServersIT {
    private static final List<String> ROUTES = List.of(
            "GET /",
            "GET /health",
            "GET /metrics",
            "GET /openapi.json",
            "GET /v1/events",
            "GET /v1/tools",
            "POST /v1/tools/batch",
            "POST /mcp",
            "DELETE /mcp",
            "OPTIONS /mcp",
            "GET /no/such/file");
    private static final String UPGRADE =
            "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";

    private static final ScratchUser SCRATCH = new ScratchUser();
    private static RuntimeProcess runtime;
    private static String host;
    private static String token;

    @BeforeAll
    static void start() {
        runtime = new RuntimeProcess(SCRATCH, SCRATCH.environment());
        host = "Host: " + runtime.url().getAuthority();
        token = "Authorization: Bearer " + runtime.token();
    }

    @AfterAll
    static void stop() {
        runtime.close();
        SCRATCH.close();
    }

    @Test
    void byDefaultTheRuntimeAndTheExecutorListenOnLoopbackAlone() throws IOException {
        assertOnLoopbackAlone(runtime.url());
        try (var far = new ScratchUser()) {
            assertOnLoopbackAlone(URI.create(ExecutorProcess.start(
                            far,
                            TestDisplay.start(far, TestDisplay.Option.NO_ACCESSIBILITY)
                                    .environment())
                    .url()));
        }
    }

    private static void assertOnLoopbackAlone(URI listener) throws IOException {
        String port = ":%04X".formatted(listener.getPort());
        var bound = new ArrayList<String>();
        for (String table : List.of("/proc/net/tcp", "/proc/net/tcp6")) {
            (Files.exists(Path.of(table)) ? Files.readAllLines(Path.of(table)) : List.<String>of())
                    .stream()
                            .map(line -> line.strip().split(" +"))
                            .filter(row -> row[1].endsWith(port) && row[3].equals("0A"))
                            .forEach(row -> bound.add(row[1]));
        }
        assertThat(bound).isNotEmpty().allMatch(address -> address.endsWith("0100007F" + port));
    }

    @Test
    void theGeneratedTokenAndTheSocketAreTheOwnersAlone() throws IOException {
        Path run = new UserFolders(SCRATCH.environment()).run();
        assertThat(runtime.token()).hasSize(64);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(run.resolve("token"))))
                .isEqualTo("rw-------");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(run.resolve("runtime"))))
                .isEqualTo("rwx------");
    }

    @Test
    void everyRouteButTheConsolesOwnFilesNeedsTheToken() throws IOException {
        for (String route : ROUTES.subList(1, ROUTES.size())) {
            assertThat(status(route, host)).as(route).isEqualTo(401);
            assertThat(status(route, host, token + "x")).as(route).isEqualTo(401);
        }
        assertThat(status("POST /v1/tools/batch?token=" + runtime.token(), host))
                .isEqualTo(401);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Host: evil.test",
                "Host: localhost.evil.test",
                "Origin: http://evil.test",
                "Origin: null",
                "Origin: http://127.0.0.1:1"
            })
    void aForeignHostOrOriginIsRefusedOnEveryRouteEvenWithTheToken(String header) throws IOException {
        String headers = header.startsWith("Host") ? header : host + "\r\n" + header;
        for (String route : ROUTES) {
            assertThat(status(route, headers, token)).as(route).isEqualTo(403);
        }
    }

    @Test
    void aWebSocketIsGuardedLikeAnyRoute() throws IOException {
        var routes = new HttpRoutes()
                .webSocket("/ws", (_, _, _) -> new Silent())
                .selfGuardedWebSocket("/executor", (_, _, _) -> new Silent());
        try (var listener = new HttpListener(
                new ListenerAccess(
                        InetAddress.getLoopbackAddress(), 0, Set.of(), new AccessToken(runtime.token(), true)),
                routes)) {
            String get = "GET /ws HTTP/1.1";
            assertThat(RawHttpConnection.status(listener.url(), get, UPGRADE, "Host: localhost", token))
                    .isEqualTo(101);
            assertThat(RawHttpConnection.status(listener.url(), get, UPGRADE, "Host: localhost"))
                    .isEqualTo(401);
            assertThat(RawHttpConnection.status(listener.url(), get, UPGRADE, "Host: evil.test", token))
                    .isEqualTo(403);
            assertThat(RawHttpConnection.status(listener.url(), get, UPGRADE, "Host: localhost", "Origin: null", token))
                    .isEqualTo(403);

            String askedLater = "GET /executor HTTP/1.1";
            assertThat(RawHttpConnection.status(listener.url(), askedLater, UPGRADE, "Host: localhost"))
                    .isEqualTo(101);
            assertThat(RawHttpConnection.status(listener.url(), askedLater, UPGRADE, "Host: evil.test"))
                    .isEqualTo(403);
            assertThat(RawHttpConnection.status(listener.url(), askedLater, UPGRADE, "Host: localhost", "Origin: null"))
                    .isEqualTo(403);
        }
    }

    @Test
    void aGoodTokenIsServedWithNoOriginOrWithItsOwn() throws IOException {
        assertThat(status("GET /health", host, token)).isEqualTo(200);
        assertThat(status("GET /health", host, token, "Origin: " + runtime.url()))
                .isEqualTo(200);
        assertThat(status("GET /health?token=" + runtime.token(), "Host: localhost:9"))
                .isEqualTo(200);
    }

    /** In a network namespace of its own, so that a fault here would expose nothing. */
    @ParameterizedTest
    @CsvSource({"0.0.0.0, '', DESKHAND_TOKEN", "::, short, DESKHAND_TOKEN", "'', '', host name is empty"})
    void aWiderBindWithoutAChosenTokenRefusesToStart(String address, String chosen, String why) {
        ScratchUser.Ran ran = SCRATCH.attempt(
                SCRATCH.environment().with("DESKHAND_TOKEN", chosen),
                "unshare",
                "-rn",
                "timeout",
                "60",
                SourceTree.launcher().toString(),
                "serve",
                "--port",
                "0",
                "--host",
                address);
        assertThat(ran.code()).isIn(1, 2);
        assertThat(ran.errors()).contains(why);
        assertThat(ran.output()).isEmpty();
    }

    @Test
    void aTakenPortIsNamed() {
        String port = Integer.toString(runtime.url().getPort());
        ScratchUser.Ran ran =
                SCRATCH.attempt(SCRATCH.environment(), SourceTree.launcher().toString(), "serve", "--port", port);
        assertThat(ran.code()).isEqualTo(3);
        assertThat(ran.errors()).contains("cannot listen", port);
    }

    /** Jetty calls a listener by reflection, so it must be public. */
    public static final class Silent implements org.eclipse.jetty.websocket.api.Session.Listener.AutoDemanding {}

    private static int status(String route, String... headers) throws IOException {
        return RawHttpConnection.status(runtime.url(), route + " HTTP/1.1", String.join("\r\n", headers));
    }
}
