package dev.deskhand.drivers.remote;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Clipboard;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.DesktopCapabilities;
import dev.deskhand.desktop.driver.DesktopTransport;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.MissingCapabilities;
import dev.deskhand.desktop.driver.SandboxLifecycle;
import dev.deskhand.desktop.driver.Screen;
import dev.deskhand.desktop.driver.ScreenCapture;
import dev.deskhand.desktop.driver.ScreenDamage;
import dev.deskhand.drivers.common.GestureInput;
import dev.deskhand.drivers.common.MultiMonitorCapture;
import dev.deskhand.ui.geometry.Rect;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** A desktop behind cua's computer-server: one screen, input and the clipboard. */
final class CuaDesktop extends Desktop implements Screen, Clipboard {
    private static final int MAX_SIDE = 32767;

    private final CuaServerClient client;
    private final GestureInput input;
    private final Description description;

    CuaDesktop(ExecutorAddress address, ExecutorSocket first, String os) {
        client = new CuaServerClient(address, first);
        input = new GestureInput(new CuaDevices(client), true);
        String platform = os.matches("(?i)mac.*|darwin") ? "darwin" : os.matches("(?i)win.*") ? "win32" : "linux";
        description = new Description(platform, "cua", address.label(), address.label(), null);
    }

    @Override
    public Description describe() {
        return description;
    }

    @Override
    public DesktopCapabilities capabilities() {
        var missing = new MissingCapabilities(description.driver());
        return new DesktopCapabilities(
                () -> this,
                () -> input,
                missing::windows,
                () -> this,
                missing::elements,
                missing::launcher,
                Optional::empty,
                missing::hotkey,
                DesktopTransport.stepwise(client.mutationsSent::get));
    }

    @Override
    public Optional<SandboxLifecycle> sandbox() {
        return Optional.empty();
    }

    @Override
    public List<Display> displays(Deadline deadline) {
        JsonNode reply = client.read("get_screen_size", deadline);
        JsonNode size = reply.has("size") ? reply.path("size") : reply;
        int width = size.path("width").asInt(0);
        int height = size.path("height").asInt(0);
        if (Math.min(width, height) < 1 || Math.max(width, height) > MAX_SIDE) {
            throw garbled("no usable screen size");
        }
        return List.of(new Display(0, 0, 0, width, height, 1, true, "remote"));
    }

    /** Only the whole screen can be had, and on a Retina display it has more pixels than units. */
    @Override
    public ScreenCapture capture(Rect area, Deadline deadline) {
        List<Display> displays = displays(deadline);
        String encoded = client.read("screenshot", deadline).path("image_data").asString("");
        byte[] picture;
        try {
            picture = Base64.getMimeDecoder().decode(encoded);
        } catch (IllegalArgumentException _) {
            throw garbled("a picture that is not base64");
        }
        return MultiMonitorCapture.capture(area, displays, _ -> ScreenCapture.decode(picture));
    }

    @Override
    public Optional<ScreenDamage> damage() {
        return Optional.empty();
    }

    @Override
    public Optional<String> read(Deadline deadline) {
        String text = client.read("copy_to_clipboard", deadline).path("content").asString("");
        return text.isEmpty() ? Optional.empty() : Optional.of(text);
    }

    @Override
    public void write(String text, Deadline deadline) {
        client.send(new CuaServerClient.Command("set_clipboard", Map.of("text", text)), deadline);
        if (!read(deadline).orElse("").replace("\r\n", "\n").equals(text.replace("\r\n", "\n"))) {
            throw new Failure(
                    Code.EFFECT_UNKNOWN,
                    "the far clipboard does not hold the text that was sent",
                    "type the text instead");
        }
    }

    @Override
    public void close() {
        input.close();
        client.close();
    }

    private Failure garbled(String what) {
        return new Failure(
                Code.PROTOCOL_ERROR, description.endpoint() + " sent " + what, "check that its desktop is running");
    }
}
