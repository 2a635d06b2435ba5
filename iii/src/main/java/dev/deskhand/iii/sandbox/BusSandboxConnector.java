package dev.deskhand.iii.sandbox;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.DesktopDrivers;
import dev.deskhand.desktop.driver.SandboxConnector;
import dev.deskhand.iii.bus.BusClient;
import dev.deskhand.iii.bus.BusError;
import dev.deskhand.iii.settings.BusSettings;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import tools.jackson.databind.node.ObjectNode;

/** The {@code iii} sandbox provider: guests of the bus's sandbox service. A guest's ticket is its endpoint. */
public record BusSandboxConnector(BusClient bus, Supplier<BusSettings> settings) implements SandboxConnector {
    public static final String PROVIDER = "iii";
    public static final String ENDPOINT_PREFIX = "sandbox:";

    private static final Duration BOOT = Duration.ofMinutes(5);

    @Override
    public Desktop open(DesktopDrivers.Request.Sandbox request, Caller caller, LiveConfig config, Deadline deadline) {
        BusGuest guest = guest(create(request));
        try {
            return new BusGuestDesktop(guest, request.size(), deadline);
        } catch (RuntimeException e) {
            guest.stop();
            throw e;
        }
    }

    @Override
    public Desktop reattach(DesktopDrivers.Request.Sandbox request, String ticket, Caller caller, Deadline deadline) {
        return new BusGuestDesktop(guest(ticket.substring(ENDPOINT_PREFIX.length())), request.size(), deadline);
    }

    @Override
    public void prepare(DesktopDrivers.Request.Sandbox request, Caller caller, LiveConfig config) {}

    @Override
    public List<DoctorFinding> diagnose(Caller caller, LiveConfig config, Deadline deadline) {
        return List.of();
    }

    @Override
    public void close() {}

    /** Not cancelled with its caller: a guest whose id never arrives could not be stopped. */
    private String create(DesktopDrivers.Request.Sandbox wanted) {
        ObjectNode values = settings.get().values();
        ObjectNode request = Json.object().put("image", wanted.image()).put("network", wanted.network());
        for (String key : List.of("idle_timeout_secs", "memory_mb", "cpus")) {
            Optional.ofNullable(values.get("sandbox_" + key)).ifPresent(value -> request.set(key, value));
        }
        try {
            String id = bus.call("sandbox::create", request, Deadline.after(BOOT))
                    .path("sandbox_id")
                    .asString("");
            if (id.isEmpty()) {
                throw new BusError("invalid_response", "it named no sandbox");
            }
            return id;
        } catch (BusError error) {
            throw BusGuest.failure("sandbox::create", error);
        }
    }

    private BusGuest guest(String id) {
        long limitMs = settings.get().values().path("command_timeout_ms").asLong();
        return new BusGuest(bus, id, Duration.ofMillis(limitMs));
    }
}
