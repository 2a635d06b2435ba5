package dev.deskhand.drivers.linux.wayland.portal;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.rpc.PendingRequests;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.linux.dbus.DbusCall;
import dev.deskhand.drivers.linux.dbus.DbusConnection;
import dev.deskhand.drivers.linux.dbus.DbusHeader;
import dev.deskhand.drivers.linux.dbus.DbusMessage;
import dev.deskhand.drivers.linux.dbus.DbusValue;
import dev.deskhand.drivers.linux.system.FileDescriptorHandle;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Size;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.freedesktop.dbus.types.UInt32;
import org.freedesktop.dbus.types.Variant;
import org.jspecify.annotations.Nullable;

/** One session with the RemoteDesktop and ScreenCast portals. It ends with its connection to the bus. */
final class PortalSession implements AutoCloseable {
    /** A shared monitor. The portal need not say where it is. */
    record SharedMonitor(
            int node, @Nullable Point origin, @Nullable Size size) {}

    /** What the user has agreed to. {@code token} is empty where the portal cannot remember that. */
    record Grant(boolean input, List<SharedMonitor> monitors, String token) {}

    private static final String SERVICE = "org.freedesktop.portal.Desktop";
    private static final String PATH = "/org/freedesktop/portal/desktop";
    private static final String REMOTE = "org.freedesktop.portal.RemoteDesktop";
    private static final String CAST = "org.freedesktop.portal.ScreenCast";
    private static final int KEYBOARD_AND_POINTER = 3;
    private static final int MONITORS = 1;
    private static final int UNTIL_REVOKED = 2;

    private final PendingRequests<DbusValue> responses = new PendingRequests<>();
    private final CompletableFuture<Boolean> stopped = new CompletableFuture<>();
    private final DbusConnection bus;
    private volatile String owner = "";
    private volatile String session = "";

    PortalSession(String address, Deadline deadline) throws IOException {
        bus = DbusConnection.toTrustedBus(address, this::onSignal, deadline);
        try {
            // Naming the sender makes the bus check it.
            for (String rule : List.of("sender=", "member='NameOwnerChanged',arg0=")) {
                call(DbusCall.addMatch(rule + "'" + SERVICE + "'"), deadline);
            }
            DbusCall question = DbusCall.get(SERVICE, PATH, REMOTE, "AvailableDeviceTypes");
            DbusMessage devices = bus.call(question, deadline, "looking for the desktop portal");
            if (!devices.ok()) {
                throw new IOException("no RemoteDesktop portal runs");
            }
            owner = devices.header().sender();
        } catch (IOException | Failure e) {
            bus.close();
            throw e;
        }
        var _ = bus.closed().thenRun(() -> responses.close(failed("a request", "it gave up")));
    }

    /** Shows the consent dialog, unless the token still stands for an earlier answer. Nothing if the user declines. */
    Optional<Grant> start(String token, Deadline deadline) {
        DbusCall create = DbusCall.of(SERVICE, PATH, REMOTE, "CreateSession");
        DbusValue created = ask(create, Map.of("session_handle_token", "deskhand"), deadline);
        session = created.at(1).get("session_handle").text();
        var devices = new HashMap<String, Object>(
                Map.of("types", new UInt32(KEYBOARD_AND_POINTER), "persist_mode", new UInt32(UNTIL_REVOKED)));
        if (!token.isEmpty()) {
            devices.put("restore_token", token);
        }
        ask(inSession(REMOTE, "SelectDevices"), devices, deadline);
        ask(inSession(CAST, "SelectSources"), Map.of("types", new UInt32(MONITORS), "multiple", true), deadline);
        DbusValue response = ask(inSession(REMOTE, "Start").with("s", ""), Map.of(), deadline);
        if (response.at(0).number() != 0) {
            return Optional.empty();
        }
        DbusValue results = response.at(1);
        return Optional.of(new Grant(
                (results.get("devices").number() & KEYBOARD_AND_POINTER) == KEYBOARD_AND_POINTER,
                results.get("streams").items().stream()
                        .map(PortalSession::shared)
                        .toList(),
                results.get("restore_token").text()));
    }

    /** A socket to PipeWire on which the shared monitors can be seen. */
    FileDescriptorHandle openPipeWire(Deadline deadline) {
        DbusCall open = inSession(CAST, "OpenPipeWireRemote").with("a{sv}", Map.of());
        return call(open, deadline).descriptors().getFirst();
    }

    /** Sends one input event. */
    void emit(String member, String types, Deadline deadline, Object... arguments) {
        call(inSession(REMOTE, member).with("a{sv}", Map.of()).with(types, arguments), deadline);
    }

    /** Whether the user, or their lock screen, has stopped the sharing. */
    CompletableFuture<?> stopped() {
        return stopped;
    }

    boolean isOpen() {
        return bus.isOpen();
    }

    @Override
    public void close() {
        bus.close();
    }

    private DbusCall inSession(String type, String member) {
        return DbusCall.of(SERVICE, PATH, type, member).with("o", session);
    }

    /** The response's code and results. */
    private DbusValue ask(DbusCall request, Map<String, Object> options, Deadline deadline) {
        PendingRequests.Pending<DbusValue> response = responses.open();
        var variants =
                new HashMap<String, Variant<?>>(Map.of("handle_token", new Variant<>(Long.toString(response.id()))));
        options.forEach((name, value) -> variants.put(name, new Variant<>(value)));
        call(request.with("a{sv}", variants), deadline);
        DbusValue answer = response.await(deadline, "waiting for the user's consent");
        if (!answer.isPresent()
                || (answer.at(0).number() != 0 && !request.member().equals("Start"))) {
            throw failed(request.member(), "it gave up");
        }
        return answer;
    }

    private DbusMessage call(DbusCall request, Deadline deadline) {
        DbusMessage reply = bus.call(request, deadline, "waiting for " + request.member());
        if (!reply.ok()) {
            throw failed(request.member(), reply.errorText());
        }
        return reply;
    }

    private void onSignal(DbusMessage signal) {
        DbusHeader header = signal.header();
        boolean fromPortal = header.sender().equals(owner);
        if (header.member().equals("NameOwnerChanged")
                && !owner.isEmpty()
                && signal.values().at(1).text().equals(owner)) {
            close();
        } else if (fromPortal
                && header.member().equals("Closed")
                && header.path().equals(session)) {
            stopped.complete(true);
        } else if (fromPortal && header.member().equals("Response")) {
            // A request's path ends with our name on the bus and the token that we gave it.
            String ours = PATH + "/request/" + bus.name().substring(1).replace('.', '_') + "/";
            if (header.path().matches(Pattern.quote(ours) + "\\d{1,18}")) {
                responses.complete(Long.parseLong(header.path().substring(ours.length())), signal.values());
            }
        }
    }

    private static SharedMonitor shared(DbusValue stream) {
        DbusValue position = stream.at(1).get("position");
        DbusValue size = stream.at(1).get("size");
        var origin = new Point(position.at(0).integer(), position.at(1).integer());
        var extent = new Size(size.at(0).integer(), size.at(1).integer());
        return new SharedMonitor(
                stream.at(0).integer(), position.isPresent() ? origin : null, size.isPresent() ? extent : null);
    }

    private static Failure failed(String member, String error) {
        return new Failure(
                Code.PROTOCOL_ERROR,
                "the desktop portal failed at " + member + " (" + Texts.cut(Texts.oneLine(error), 200) + ")",
                "try again, or use computer_observe and computer_act");
    }
}
