package dev.deskhand.iii.sandbox;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.DesktopDrivers;
import dev.deskhand.iii.bus.BusClient;
import dev.deskhand.iii.bus.BusError;
import dev.deskhand.iii.bus.TraceContext;
import dev.deskhand.iii.settings.BusSettings;
import dev.deskhand.ui.geometry.Size;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import tools.jackson.databind.node.ObjectNode;

/** Adds the {@code iii} sandbox provider to the other kinds of desktop. */
public record BusSandboxConnector(DesktopDrivers others, BusClient bus, Supplier<BusSettings> settings)
        implements DesktopDrivers {
    public static final String PROVIDER = "iii";
    public static final String ENDPOINT_PREFIX = "sandbox:";

    /** Stands as the provider of a guest that is already running, whose id stands as the image. */
    private static final String RUNNING = "iii (running)";

    private static final Duration BOOT = Duration.ofMinutes(5);

    /** Asks for the guest that an earlier process left behind. */
    public static Request running(String endpoint, Size size) {
        return new Request.Sandbox(RUNNING, endpoint.substring(ENDPOINT_PREFIX.length()), size, false);
    }

    @Override
    public Desktop open(Request request, Caller caller, LiveConfig config, Deadline deadline) {
        if (request instanceof Request.Sandbox wanted && wanted.provider().equals(PROVIDER)) {
            BusGuest guest = guest(create(wanted));
            try {
                return new BusGuestDesktop(guest, wanted.size(), deadline);
            } catch (RuntimeException e) {
                guest.stop();
                throw e;
            }
        } else if (request instanceof Request.Sandbox old && old.provider().equals(RUNNING)) {
            return new BusGuestDesktop(guest(old.image()), old.size(), deadline);
        }
        return others.open(request, caller, config, deadline);
    }

    @Override
    public List<DoctorFinding> diagnose(Caller caller, LiveConfig config, Deadline deadline) {
        return others.diagnose(caller, config, deadline);
    }

    @Override
    public void close() {
        others.close();
    }

    /** Not cancelled with its caller: a guest whose id never arrives could not be stopped. */
    private String create(Request.Sandbox wanted) {
        ObjectNode values = settings.get().values();
        ObjectNode request = Json.object().put("image", wanted.image()).put("network", wanted.network());
        for (String key : List.of("idle_timeout_secs", "memory_mb", "cpus")) {
            Optional.ofNullable(values.get("sandbox_" + key)).ifPresent(value -> request.set(key, value));
        }
        try {
            String id = bus.call(
                            bus.inOwnNamespace("sandbox::create"), request, TraceContext.NONE, Deadline.after(BOOT))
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
        return new BusGuest(
                bus,
                id,
                Duration.ofMillis(
                        settings.get().values().path("command_timeout_ms").asLong()));
    }
}
