package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.drivers.common.Reconnector;
import dev.deskhand.drivers.linux.dbus.DbusPipeline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The top-level windows that programs own up to on the accessibility bus, for a compositor that lists none. */
public final class AtspiWindowLister implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final int MOST_PER_PROGRAM = 200;

    /** AT-SPI's alert, dialog, file chooser and frame. */
    private static final Set<Integer> FRAMED = Set.of(2, 16, 19, 23);

    /** AT-SPI's bare window, which without a title is a menu or a tooltip. */
    private static final int BARE = 69;

    private final long compositorPid;
    private final Map<AtspiElementId, Long> ids = new HashMap<>();
    private final Map<AtspiApplication, List<AtspiNode>> known = new HashMap<>();
    private final Reconnector<AtspiRegistry> registry;
    private long lastId;

    /** The compositor's own panels are left out. */
    public AtspiWindowLister(AtspiBuses buses, long compositorPid) {
        registry = AtspiRegistry.reconnector(buses, () -> {});
        this.compositorPid = compositorPid;
    }

    /** The focused one first. A program that does not answer keeps its windows, so that none passes for closed. */
    public synchronized List<Window> list(Deadline deadline) {
        AtspiRegistry bus = registry.live(deadline);
        List<AtspiApplication> programs = bus.programs(deadline).stream()
                .filter(program -> program.pid != compositorPid)
                .toList();
        Set<AtspiApplication> answered = refresh(programs, deadline);
        deadline.check("listing windows");
        var windows = new ArrayList<Window>();
        var present = new HashSet<AtspiElementId>();
        for (AtspiApplication program : programs) {
            for (AtspiNode top : known.getOrDefault(program, List.of())) {
                var element = new AtspiElementId(bus.generation, top.address, "");
                present.add(element);
                long id = ids.computeIfAbsent(element, _ -> ++lastId);
                boolean focused = answered.contains(program) && top.has(AtspiState.ACTIVE);
                boolean minimized = top.has(AtspiState.ICONIFIED);
                windows.add(Window.unplaced(
                        id, top.name.strip(), program.lastName(), program.pid, focused, minimized, false));
            }
        }
        ids.keySet().retainAll(present);
        windows.sort(Comparator.comparing(window -> !window.focused()));
        return windows;
    }

    @Override
    public void close() {
        registry.close();
    }

    /** Returns the programs that have answered in time. One that still owes its name is not waited for again. */
    private Set<AtspiApplication> refresh(List<AtspiApplication> programs, Deadline deadline) {
        known.keySet().retainAll(programs);
        AtspiApplication.askNames(programs, "", deadline);
        var answered = new HashSet<AtspiApplication>();
        for (AtspiApplication program : programs) {
            var tops = new ArrayList<AtspiNode>();
            if (!program.isSilent() && read(program, tops, deadline.within(PATIENCE))) {
                known.put(
                        program,
                        tops.stream().filter(AtspiWindowLister::isWindow).toList());
                answered.add(program);
            }
        }
        return answered;
    }

    private static boolean read(AtspiApplication program, List<AtspiNode> tops, Deadline deadline) {
        var pipeline = new DbusPipeline();
        program.askWindows(pipeline, MOST_PER_PROGRAM, address -> {
            var top = new AtspiNode(address);
            tops.add(top);
            program.ask(pipeline, address.get("Name"), name -> top.name = name.text());
            program.ask(pipeline, address.call("GetState"), states -> top.states = AtspiState.setOf(states));
            program.ask(pipeline, address.call("GetRole"), role -> top.kind = role.integer());
        });
        return pipeline.finish(deadline);
    }

    /** GTK 4 says "visible" where the others say "showing". */
    private static boolean isWindow(AtspiNode top) {
        return (FRAMED.contains(top.kind) || (top.kind == BARE && !top.name.isBlank()))
                && (top.has(AtspiState.SHOWING) || top.has(AtspiState.VISIBLE) || top.has(AtspiState.ICONIFIED));
    }
}
