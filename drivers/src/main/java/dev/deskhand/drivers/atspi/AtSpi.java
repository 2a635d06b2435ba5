package dev.deskhand.drivers.atspi;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Finding;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.desktop.driver.Query;
import dev.deskhand.desktop.driver.Scope;
import dev.deskhand.desktop.driver.Tree;
import dev.deskhand.desktop.driver.Tree.Cut;
import dev.deskhand.drivers.dbus.Link;
import dev.deskhand.ui.tree.Element;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A desktop's elements, through its accessibility bus. It connects on first use, and again if the bus restarts. */
public final class AtSpi implements Elements, AutoCloseable {
    private static final Duration ACTION_PATIENCE = Duration.ofSeconds(5);

    private final Buses buses;
    private final Desktop desktop;
    private final boolean windowRelative;
    private final AtomicInteger generations = new AtomicInteger();
    private final AtomicReference<@Nullable Registry> registry = new AtomicReference<>();
    private final AtomicReference<CompletableFuture<Boolean>> change = new AtomicReference<>(new CompletableFuture<>());
    private volatile boolean closed;

    /** The desktop is asked for its windows and monitors, to put each toolkit's coordinates right. */
    public AtSpi(Buses buses, Desktop desktop) {
        this(buses, desktop, false);
    }

    private AtSpi(Buses buses, Desktop desktop, boolean windowRelative) {
        this.buses = buses;
        this.desktop = desktop;
        this.windowRelative = windowRelative;
    }

    /** On Wayland no program knows where its window is, so each measures from that window's corner. */
    public static AtSpi onWayland(Buses buses, Desktop desktop) {
        return new AtSpi(buses, desktop, true);
    }

    @Override
    public Finding support(Deadline deadline) {
        return buses.diagnose(deadline);
    }

    @Override
    public Tree read(Query query, Deadline deadline) {
        Registry bus = registry(deadline);
        Stage stage = Stage.of(desktop, windowRelative, deadline);
        if (query.scope() instanceof Scope.Under(String id)) {
            ElementId element = ElementId.parse(id);
            return new Reading(owner(element, deadline), bus.generation, stage, query, deadline).element(element);
        }
        Target target = new Targets(buses, new Search(bus.programs(deadline), stage, deadline), stage, deadline)
                .of(query.scope());
        return target.programs().stream()
                .map(program -> new Reading(program, bus.generation, stage, query, deadline).application(target.only()))
                .reduce(AtSpi::merge)
                .orElseThrow();
    }

    @Override
    public Set<Verb> verbs(String id, Deadline deadline) {
        return moves(id, deadline).verbs();
    }

    @Override
    public boolean perform(String id, Verb verb, String text, Deadline deadline) {
        if (text.indexOf('\0') >= 0) {
            throw Failure.invalid("text holds a NUL character, which no field can take", "remove it");
        }
        return moves(id, deadline).perform(verb, text, deadline.within(ACTION_PATIENCE));
    }

    /** Puts text into a field where typing would, and reads it back. */
    public void insert(String id, String text, Deadline deadline) {
        ElementId element = ElementId.parse(id);
        new Insertion(new Talk(owner(element, deadline), deadline.within(ACTION_PATIENCE)), element.address()).of(text);
    }

    @Override
    public CompletableFuture<?> nextChange(Deadline deadline) {
        registry(deadline).listen();
        return change.get().copy();
    }

    @Override
    public void close() {
        closed = true;
        Optional.ofNullable(registry.getAndSet(null)).ifPresent(Registry::close);
    }

    /** Joins the roots of one process, of which all but one are usually empty. */
    private static Tree merge(Tree first, Tree second) {
        Tree main = first.root().children().isEmpty() ? second : first;
        var cuts = EnumSet.noneOf(Cut.class);
        cuts.addAll(first.cuts());
        cuts.addAll(second.cuts());
        List<Element> windows = Stream.of(first, second)
                .flatMap(tree -> tree.root().children().stream())
                .toList();
        return new Tree(
                main.app(),
                main.pid(),
                main.root().withChildren(windows),
                null,
                Math.max(first.offscreen(), second.offscreen()),
                cuts);
    }

    private Moves moves(String id, Deadline deadline) {
        ElementId element = ElementId.parse(id);
        return new Moves(new Talk(owner(element, deadline), deadline.within(ACTION_PATIENCE)), element.address());
    }

    private Program owner(ElementId element, Deadline deadline) {
        Registry bus = registry(deadline);
        if (element.generation() != bus.generation) {
            throw ElementId.gone();
        }
        return bus.owner(element.address(), deadline).orElseThrow(ElementId::gone);
    }

    /** Takes no lock, so that a bus that never answers holds nobody beyond their own deadline. */
    private Registry registry(Deadline deadline) {
        while (!closed) {
            Registry known = registry.get();
            if (known != null && known.isOpen()) {
                return known;
            }
            Link link =
                    buses.join(() -> change.getAndSet(new CompletableFuture<>()).complete(true), deadline);
            var joined = new Registry(buses, link, generations.incrementAndGet());
            if (registry.compareAndSet(known, joined) && !closed) {
                Optional.ofNullable(known).ifPresent(Registry::close);
                return joined;
            }
            joined.close();
        }
        throw new Failure(Code.NO_SUCH_SESSION, "the session has stopped", "start another with computer_start");
    }
}
