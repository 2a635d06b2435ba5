package dev.deskhand.acceptance.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.json.Json;
import dev.deskhand.server.http.AccessToken;
import dev.deskhand.server.http.HttpListener;
import dev.deskhand.server.http.HttpRoutes;
import dev.deskhand.server.http.ListenerAccess;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import tools.jackson.databind.JsonNode;

/** Stands in for cua's computer-server, which cannot be installed here. It notes each input command, and is as strict. */
public final class FakeCuaServer implements AutoCloseable {
    private static final Set<String> KEYS =
            Set.of("alt", "cmd", "ctrl", "shift", "shift_r", "enter", "esc", "page_down", "up", "print_screen");
    private static final Set<String> INPUT = Set.of(
            "left_click",
            "right_click",
            "double_click",
            "move_cursor",
            "mouse_down",
            "mouse_up",
            "key_down",
            "key_up",
            "hotkey",
            "type_text",
            "scroll",
            "scroll_up",
            "scroll_down");

    final List<String> received = new CopyOnWriteArrayList<>();

    /** The command that it takes, and then hangs up on without a reply. */
    volatile String fatal = "";

    /** The command that it answers, and then shuts down after. */
    volatile String last = "";

    private final String key;
    private final HttpListener listener;

    /** With no key, it does not know {@code authenticate}. */
    FakeCuaServer(String key) {
        this.key = key;
        listener = new HttpListener(
                new ListenerAccess(InetAddress.getLoopbackAddress(), 0, Set.of(), new AccessToken("unused", false)),
                new HttpRoutes().selfGuardedWebSocket("/ws", (_, _, _) -> new Connection()));
    }

    String url() {
        return listener.url().toString();
    }

    @Override
    public void close() {
        listener.close();
    }

    public final class Connection implements Session.Listener.AutoDemanding {
        private Session session;
        private boolean admitted = key == null;

        @Override
        public void onWebSocketOpen(Session opened) {
            session = opened;
        }

        @Override
        public void onWebSocketError(Throwable cause) {}

        @Override
        public void onWebSocketText(String text) {
            String command = Json.parse(text).path("command").asString();
            JsonNode params = Json.parse(text).path("params");
            if (!admitted) {
                admitted = command.equals("authenticate")
                        && params.path("api_key").asString().equals(key)
                        && params.path("container_name").asString().equals("box");
                session.sendText(
                        Json.write(Map.of("success", admitted, "error", "Authentication failed")), Callback.NOOP);
                return;
            }
            if (INPUT.contains(command)) {
                received.add(command + " " + Json.MAPPER.convertValue(params, TreeMap.class));
            }
            if (command.equals(fatal)) {
                session.disconnect();
            } else {
                session.sendBinary(
                        ByteBuffer.wrap(Json.write(answer(command, params)).getBytes(UTF_8)),
                        Callback.from(
                                () -> {
                                    if (command.equals(last)) {
                                        Thread.startVirtualThread(listener::close);
                                    }
                                },
                                _ -> {}));
            }
        }
    }

    private static Map<String, ?> answer(String command, JsonNode params) {
        if (Stream.concat(params.path("keys").valueStream(), Stream.ofNullable(params.get("key")))
                .map(JsonNode::asString)
                .anyMatch(name -> name.length() > 1 && !KEYS.contains(name))) {
            return Map.of("success", false, "error", "Unknown key");
        }
        return switch (command) {
            case "get_screen_size" -> Map.of("success", true, "size", Map.of("width", 400, "height", 300));
            case "screenshot" -> Map.of("success", true, "image_data", retinaScreen());
            default ->
                INPUT.contains(command)
                        ? Map.of("success", true)
                        : Map.of("success", false, "error", "Unknown command: " + command);
        };
    }

    /** Two pixels to the unit, with a red one at the point 100, 50. */
    private static byte[] retinaScreen() {
        var image = new BufferedImage(800, 600, BufferedImage.TYPE_INT_RGB);
        image.setRGB(200, 100, 0xFF0000);
        var png = new ByteArrayOutputStream();
        try {
            ImageIO.write(image, "png", png);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return png.toByteArray();
    }
}
