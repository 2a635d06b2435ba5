package dev.deskhand.iii.settings;

import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.SchemaMismatch;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.session.ComputerSettings;
import dev.deskhand.iii.bus.BusCatalogue;
import dev.deskhand.iii.bus.BusClient;
import dev.deskhand.iii.bus.BusError;
import dev.deskhand.iii.bus.FunctionAddress;
import dev.deskhand.iii.bus.TraceContext;
import java.time.Duration;
import java.util.Optional;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Keeps this process's settings in step with the {@code configuration} service. */
public final class BusSettingsSync {
    private static final String RELOAD = "computer::on-config-change";
    private static final Duration CALL_LIMIT = Duration.ofSeconds(5);
    private static final int TRIES = 3;

    private final BusClient bus;
    private final String id;

    private volatile BusSettings current;

    /** {@code seed} is stored only if nothing is stored yet. */
    public BusSettingsSync(BusClient bus, String id, BusSettings seed) {
        this.bus = bus;
        this.id = id;
        current = seed;
    }

    public BusSettings current() {
        return current;
    }

    /** Registers and reads the settings. Without them the worker must not start: they may be what keeps it off the real desktop. */
    public void load(LiveConfig local) {
        try {
            register();
            read(local);
        } catch (BusError error) {
            throw new Failure(
                    Code.RUNTIME_UNAVAILABLE,
                    "the configuration service failed (" + error.brief() + ")",
                    "start that worker first");
        } catch (Failure invalid) {
            throw Failure.invalid(
                    "in the stored configuration " + Texts.quote(id) + ", " + invalid.reason(), invalid.nextStep());
        }
    }

    /** Reads them again at each change, and after a lost connection, which may have hidden one. */
    public void follow(LiveConfig local) {
        bus.registrations().function(BusCatalogue.describe(RELOAD), (_, _) -> {
            keepingTheOld(() -> read(local));
            return Json.object().put("ok", true);
        });
        ObjectNode changes = Json.object().put("configuration_id", id);
        changes.putArray("event_types").add("configuration:updated");
        bus.registrations().binding("configuration", RELOAD, changes);
        bus.onReconnect(() -> keepingTheOld(() -> load(local)));
    }

    private static void keepingTheOld(Runnable reload) {
        try {
            reload.run();
        } catch (BusError | Failure e) {
            LoggerFactory.getLogger(BusSettingsSync.class)
                    .warn("The settings stay as they were: {}", Texts.oneLine(String.valueOf(e.getMessage())));
        }
    }

    private void register() {
        ObjectNode request = Json.object()
                .put("id", id)
                .put("name", "computer")
                .put("description", "Desktop sessions, screenshots and sandboxes");
        request.set("schema", BusSettings.schema()).putObject("metadata").put("ui_form", "computer");
        JsonNode seeded = stored().isPresent() ? request : request.set("initial_value", current.values());
        var _ = ask("configuration::register", seeded);
    }

    /** One at a time, so that an older value never lands after a newer one. */
    private synchronized void read(LiveConfig local) {
        try {
            BusSettings fresh = stored().map(BusSettings::of).orElse(current);
            local.adjust(ComputerSettings.SECTION, fresh::over);
            current = fresh;
        } catch (SchemaMismatch mismatch) {
            throw mismatch.toFailure();
        }
    }

    private Optional<JsonNode> stored() {
        try {
            JsonNode reply = ask("configuration::get", Json.object().put("id", id));
            return reply.hasNonNull("value") ? Optional.of(reply.path("value")) : Optional.empty();
        } catch (BusError error) {
            if (error.code().equals("NOT_FOUND")) {
                return Optional.empty();
            }
            throw error;
        }
    }

    private JsonNode ask(String function, JsonNode request) {
        for (int attempt = 1; ; attempt++) {
            try {
                return bus.call(
                        FunctionAddress.inDefault(function), request, TraceContext.NONE, Deadline.after(CALL_LIMIT));
            } catch (BusError error) {
                if (attempt == TRIES || error.code().equals("NOT_FOUND")) {
                    throw error;
                }
                var _ = Deadline.after(Duration.ofMillis(250L * attempt)).completes(bus.ended());
            }
        }
    }
}
