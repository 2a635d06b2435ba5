package dev.deskhand.iii;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.event.Events;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.toolbox.Connection;
import dev.deskhand.desktop.driver.Drivers;
import dev.deskhand.desktop.session.Sessions;
import dev.deskhand.iii.bus.Bus;
import dev.deskhand.iii.function.Functions;
import dev.deskhand.iii.function.Passage;
import dev.deskhand.iii.page.Assets;
import dev.deskhand.iii.sandbox.BusDrivers;
import dev.deskhand.iii.session.Stations;
import dev.deskhand.iii.settings.BusSettings;
import dev.deskhand.iii.settings.Configuration;
import dev.deskhand.iii.trigger.Topics;
import dev.deskhand.ui.imaging.Imaging;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The worker's parts, and the order in which they come up and go down. */
public final class Worker {
    private static final String NAME = "computer";
    private static final String DESCRIPTION = "Drive a desktop: this machine, a sandbox or a remote one.";

    /** What the worker borrows from the rest of Deskhand. */
    public record Services(Connection connection, Sessions sessions, Events events, Imaging imaging) {}

    private final Bus bus;
    private final Configuration configuration;
    private volatile @Nullable Stations stations;

    /** Connects to nothing yet. {@code seed} is stored only if the bus has no settings. */
    public Worker(@Nullable String url, Environment environment, BusSettings seed, String version) {
        ObjectNode identity = Json.object()
                .put("name", environment.get("III_WORKER_NAME").orElse(NAME))
                .put("runtime", "java")
                .put("version", version)
                .put("description", DESCRIPTION)
                .put("os", System.getProperty("os.name"))
                .put("pid", ProcessHandle.current().pid());
        environment.get("III_NAMESPACE").ifPresent(namespace -> identity.put("namespace", namespace.strip()));
        environment.get("III_ISOLATION").ifPresent(isolation -> identity.put("isolation", isolation));
        bus = new Bus(url != null ? url : environment.get("III_URL").orElse(Bus.DEFAULT_URL), identity, Bus.SILENCE);
        configuration =
                new Configuration(bus, environment.get("III_CONFIG_NAME").orElse(NAME), seed);
    }

    public static JsonNode manifest(String version) {
        return Json.object()
                .put("name", NAME)
                .put("version", version)
                .put("description", DESCRIPTION)
                .set("default_config", BusSettings.defaults().values())
                .set(
                        "supported_targets",
                        Json.array().add("x86_64-unknown-linux-gnu").add("aarch64-unknown-linux-gnu"));
    }

    /** The same drivers with the bus's sandboxes added. */
    public Drivers adding(Drivers others) {
        return new BusDrivers(others, bus, configuration::current);
    }

    /** Returns where the engine is, once every function is offered. The toolbox must have a {@link Passage}. */
    public String start(Services services, Assets assets) {
        Connection connection = services.connection;
        String closed = connection.catalogue().closedFamilies().get(NAME);
        if (closed != null) {
            throw new Failure(
                    Code.POLICY_DENIED,
                    "the computer tools are off: " + closed,
                    "change that, and start the worker again");
        }
        bus.connect();
        try {
            configuration.load(connection.config());
        } catch (Failure failure) {
            throw bus.ended().getNow(failure);
        }
        Topics topics = Topics.offeredOn(bus);
        var opened = new Stations(services.sessions, connection, bus, topics, services.imaging);
        stations = opened;
        opened.restore(services.events);
        Functions.offer(bus, connection, opened, topics, services.imaging, configuration::current);
        configuration.follow(connection.config());
        assets.offerOn(bus);
        return bus.place();
    }

    /** Waits until the worker is stopped, or the engine turns it away, and returns the cause. */
    public Failure awaitEnd() {
        return bus.ended().join();
    }

    /** Ends the sessions while the bus can still stop their sandboxes, and leaves their records for the next process. */
    public void stop(Runnable endSessions) {
        Optional.ofNullable(stations).ifPresent(Stations::prepareToLeave);
        var ended = CompletableFuture.runAsync(endSessions, Thread::startVirtualThread);
        var _ = Deadline.after(Duration.ofSeconds(10)).completes(ended);
        bus.close();
        var _ = Deadline.after(Duration.ofSeconds(5)).completes(ended);
    }
}
