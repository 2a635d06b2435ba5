package dev.deskhand.iii;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.event.EventPublisher;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.desktop.driver.DesktopDrivers;
import dev.deskhand.desktop.session.DesktopSessions;
import dev.deskhand.iii.bus.BusClient;
import dev.deskhand.iii.function.ComputerFunctions;
import dev.deskhand.iii.page.ConsolePageAssets;
import dev.deskhand.iii.sandbox.BusSandboxConnector;
import dev.deskhand.iii.session.BusSessions;
import dev.deskhand.iii.settings.BusSettings;
import dev.deskhand.iii.settings.BusSettingsSync;
import dev.deskhand.ui.imaging.ImageCodec;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The worker's parts, and the order in which they come up and go down. */
public final class BusWorker {
    private static final String NAME = "computer";
    private static final String DESCRIPTION = "Drive a desktop: this machine, a sandbox or a remote one.";

    /** What the worker borrows from the rest of Deskhand. */
    public record Services(
            ToolConnection connection, DesktopSessions sessions, EventPublisher events, ImageCodec imaging) {}

    private final BusClient bus;
    private final BusSettingsSync configuration;
    private volatile @Nullable BusSessions sessions;

    /** Connects to nothing yet. {@code seed} is stored only if the bus has no settings. */
    public BusWorker(@Nullable String url, Environment environment, BusSettings seed, String version) {
        ObjectNode identity = Json.object()
                .put("name", environment.get("III_WORKER_NAME").orElse(NAME))
                .put("runtime", "java")
                .put("version", version)
                .put("description", DESCRIPTION)
                .put("os", System.getProperty("os.name"))
                .put("pid", ProcessHandle.current().pid());
        environment.get("III_NAMESPACE").ifPresent(namespace -> identity.put("namespace", namespace.strip()));
        environment.get("III_ISOLATION").ifPresent(isolation -> identity.put("isolation", isolation));
        bus = new BusClient(
                url != null ? url : environment.get("III_URL").orElse(BusClient.DEFAULT_URL),
                identity,
                BusClient.SILENCE);
        configuration =
                new BusSettingsSync(bus, environment.get("III_CONFIG_NAME").orElse(NAME), seed);
    }

    public static JsonNode manifest(String version) {
        return Json.object()
                .put("name", NAME)
                .put("version", version)
                .put("description", DESCRIPTION)
                .set("default_config", BusSettings.defaults().values())
                .set("supported_targets", Json.tree(List.of("x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu")));
    }

    /** The same drivers with the bus's sandboxes added. */
    public DesktopDrivers adding(DesktopDrivers others) {
        return others.sandboxes(
                () -> new BusSandboxConnector(bus, configuration::current), BusSandboxConnector.PROVIDER);
    }

    /** Returns where the engine is, once every function is offered. */
    public String start(Services services, ConsolePageAssets assets) {
        ToolConnection connection = services.connection;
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
        var opened = new BusSessions(services.sessions, connection, bus, services.imaging);
        sessions = opened;
        opened.restore(services.events);
        new ComputerFunctions(bus).offerAll(connection, opened, configuration::current);
        configuration.follow(connection.config());
        assets.offerOn(bus);
        return bus.hostAndPort();
    }

    /** Waits until the worker is stopped, or the engine turns it away, and returns the cause. */
    public Failure awaitEnd() {
        return bus.ended().join();
    }

    /** Ends the sessions while the bus can still stop their sandboxes, and leaves their records for the next process. */
    public void stop(Runnable endSessions) {
        Optional.ofNullable(sessions).ifPresent(BusSessions::prepareToLeave);
        var ended = CompletableFuture.runAsync(endSessions, Thread::startVirtualThread);
        var _ = Deadline.after(Duration.ofSeconds(10)).completes(ended);
        bus.close();
        var _ = Deadline.after(Duration.ofSeconds(5)).completes(ended);
    }
}
