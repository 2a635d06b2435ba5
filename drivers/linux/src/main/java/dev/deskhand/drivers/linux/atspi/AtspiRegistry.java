package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.common.Reconnector;
import dev.deskhand.drivers.linux.dbus.DbusCall;
import dev.deskhand.drivers.linux.dbus.DbusConnection;
import dev.deskhand.drivers.linux.dbus.DbusMessage;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/** One connection to the accessibility bus, and the programs that are registered on it. */
final class AtspiRegistry implements Reconnector.Connected {
    private static final String NAME = "org.a11y.atspi.Registry";
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final int MOST_PROGRAMS = 500;

    /** Values are left out, since a progress bar changes its own without end. */
    private static final List<String> EVENTS = List.of(
            "object:state-changed",
            "object:children-changed",
            "object:text-changed",
            "object:selection-changed",
            "object:property-change:accessible-name",
            "window:create",
            "window:destroy",
            "window:activate");

    /** Tells this bus from a later one, which hands out the same names again. */
    final int generation;

    private final AtspiBuses buses;
    private final DbusConnection connection;
    private final Map<String, AtspiApplication> programs = new ConcurrentHashMap<>();
    private final AtomicBoolean listening = new AtomicBoolean();

    private AtspiRegistry(AtspiBuses buses, DbusConnection connection, int generation) {
        this.buses = buses;
        this.connection = connection;
        this.generation = generation;
    }

    /** {@code onEvent} must not block. */
    static Reconnector<AtspiRegistry> reconnector(AtspiBuses buses, Runnable onEvent) {
        var generations = new AtomicInteger();
        return new Reconnector<>(
                null,
                deadline -> new AtspiRegistry(buses, buses.join(onEvent, deadline), generations.incrementAndGet()));
    }

    @Override
    public boolean isLost() {
        return !connection.isOpen();
    }

    /** The programs registered now. None of them is asked anything, so a frozen one delays nothing. */
    List<AtspiApplication> programs(Deadline deadline) {
        DbusCall children = new AtspiAddress(NAME, AtspiAddress.ROOT).call("GetChildren");
        DbusMessage listed =
                connection.call(children, deadline.within(PATIENCE), "listing programs on the accessibility bus");
        List<AtspiAddress> roots = AtspiAddress.allOf(listed.value())
                .distinct()
                .limit(MOST_PROGRAMS)
                .toList();
        Set<String> alive = roots.stream().map(AtspiAddress::bus).collect(Collectors.toSet());
        for (AtspiApplication known : List.copyOf(programs.values())) {
            if (!alive.contains(known.root.bus()) && programs.remove(known.root.bus(), known)) {
                known.close();
            }
        }
        return roots.stream().flatMap(root -> program(root, deadline).stream()).toList();
    }

    /** The program that holds the element, unless it has left the bus. */
    Optional<AtspiApplication> owner(AtspiAddress element, Deadline deadline) {
        return program(new AtspiAddress(element.bus(), AtspiAddress.ROOT), deadline);
    }

    /** Has programs announce their changes from now on. They send nothing until somebody asks. */
    void listen() {
        if (listening.compareAndSet(false, true)) {
            for (String type : List.of("Object", "Window")) {
                var _ = connection.send(DbusCall.addMatch("interface='org.a11y.atspi.Event." + type + "'"));
            }
            for (String event : EVENTS) {
                var _ = connection.send(DbusCall.of(NAME, "/org/a11y/atspi/registry", NAME, "RegisterEvent")
                        .with("sass", event, List.of(), ""));
            }
        }
    }

    @Override
    public void close() {
        programs.values().forEach(AtspiApplication::close);
        connection.close();
    }

    private Optional<AtspiApplication> program(AtspiAddress root, Deadline deadline) {
        AtspiApplication known = programs.get(root.bus());
        if (known != null) {
            return Optional.of(known);
        }
        DbusMessage pid = connection.call(
                DbusCall.toBus("GetConnectionUnixProcessID").with("s", root.bus()),
                deadline.within(PATIENCE),
                "asking the accessibility bus for a process id");
        return pid.ok()
                ? Optional.of(programs.computeIfAbsent(
                        root.bus(),
                        _ -> new AtspiApplication(
                                root, buses.hostPid().applyAsLong(pid.value().number()), connection, buses.sockets())))
                : Optional.empty();
    }
}
