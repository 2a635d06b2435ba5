package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.SendTracker;
import dev.deskhand.core.time.ChangeSignal;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.driver.ElementTree.Cut;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.desktop.driver.Elements.Verb;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.drivers.common.Reconnector;
import dev.deskhand.drivers.common.accessibility.AccessibilityFailures;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.tree.CellRange;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.TableCells;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;

/** A desktop's elements, through its accessibility bus. It connects on first use, and again if the bus restarts. */
public final class AtspiElements implements Elements, AutoCloseable {
    private static final Duration ACTION_PATIENCE = Duration.ofSeconds(5);

    /** Enough of a cover to name it by. */
    private static final int COVER_NODES = 100;

    private final AtspiBuses buses;
    private final Desktop desktop;
    private final boolean windowRelative;
    private final Function<Deadline, List<AtspiPopUp>> popUps;
    private final Reconnector<AtspiRegistry> registry;
    private final ChangeSignal changed = new ChangeSignal();

    /**
     * @param desktop is asked for its windows and monitors, to put each toolkit's coordinates right
     * @param windowRelative on Wayland no program knows where its window is, so each measures from that window's corner
     * @param popUps those on screen, lowest first, as far as the window system tells
     */
    public AtspiElements(
            AtspiBuses buses, Desktop desktop, boolean windowRelative, Function<Deadline, List<AtspiPopUp>> popUps) {
        this.popUps = popUps;
        this.buses = buses;
        this.desktop = desktop;
        this.windowRelative = windowRelative;
        registry = AtspiRegistry.reconnector(buses, changed::raise);
    }

    @Override
    public DoctorFinding support(Deadline deadline) {
        return buses.diagnose(deadline);
    }

    @Override
    public ElementTree read(TreeQuery query, Deadline deadline) {
        AtspiRegistry bus = registry.live(deadline);
        AtspiWindowLayout layout = layout(deadline);
        if (query.scope() instanceof ElementScope.Under(String id)) {
            AtspiElementId element = AtspiElementId.parse(id);
            return new AtspiTreeReader(owner(element, deadline), bus.generation, layout, query, deadline)
                    .element(element);
        }
        var target = new AtspiScopeResolver(buses, bus.programs(deadline), layout, deadline).of(query.scope());
        return target.programs().stream()
                .map(program -> new AtspiTreeReader(program, bus.generation, layout, query, deadline)
                        .application(target.only()))
                .reduce(AtspiElements::merge)
                .orElseThrow();
    }

    @Override
    public Optional<TableCells> cells(String id, CellRange range, Deadline deadline) {
        AtspiElementId table = AtspiElementId.parse(id);
        return new AtspiTableReader(new AtspiRequests(owner(table, deadline), deadline), table.address()).read(range);
    }

    @Override
    public List<String> selectedText(List<String> ids, Deadline deadline) {
        List<AtspiElementId> elements = ids.stream().map(AtspiElementId::parse).toList();
        return elements.isEmpty()
                ? List.of()
                : new AtspiSelectedText(requestsFor(elements.getFirst(), deadline))
                        .in(elements.stream().map(AtspiElementId::address).toList());
    }

    @Override
    public Set<Verb> verbs(String id, Deadline deadline) {
        return actionsOf(id, deadline).verbs();
    }

    @Override
    public boolean perform(String id, Verb verb, String text, Deadline deadline) {
        AccessibilityFailures.requireNoNul(text);
        return SendTracker.sendingNothing(() -> actionsOf(id, deadline))
                .perform(verb, text, deadline.within(ACTION_PATIENCE));
    }

    @Override
    public Optional<Element> coverAt(String id, Point point, Deadline deadline) {
        AtspiElementId element = AtspiElementId.parse(id);
        AtspiRequests requests = requestsFor(element, deadline);
        AtspiWindowLayout layout = layout(deadline);
        TreeQuery query = TreeQuery.of(new ElementScope.Under(id))
                .limitedTo(COVER_NODES, TreeQuery.DEEPEST)
                .withValues(Set.of(), 0);
        Function<AtspiAddress, Element> reading =
                cover -> new AtspiTreeReader(requests.program, element.generation(), layout, query, deadline)
                        .element(cover)
                        .root();
        return new AtspiCoverFinder(requests, layout, reading).at(element.address(), point);
    }

    @Override
    public boolean selectText(String id, String text, int earlier, Deadline deadline) {
        AtspiElementId element = AtspiElementId.parse(id);
        return new AtspiTextSelection(requestsFor(element, deadline), element.address()).of(text, earlier);
    }

    /** Puts text into a field where typing would, and reads it back. */
    public void insert(String id, String text, Deadline deadline) {
        AtspiElementId element = AtspiElementId.parse(id);
        new AtspiTextInsertion(requestsFor(element, deadline), element.address()).of(text);
    }

    @Override
    public CompletableFuture<?> nextChange(Deadline deadline) {
        registry.live(deadline).listen();
        return changed.next();
    }

    @Override
    public void close() {
        registry.close();
    }

    /** Joins the roots of one process, of which all but one are usually empty. */
    private static ElementTree merge(ElementTree first, ElementTree second) {
        ElementTree main = first.root().children().isEmpty() ? second : first;
        var cuts = EnumSet.noneOf(Cut.class);
        cuts.addAll(first.cuts());
        cuts.addAll(second.cuts());
        List<Element> windows = Stream.of(first, second)
                .flatMap(tree -> tree.root().children().stream())
                .toList();
        int offscreen = Math.max(first.offscreen(), second.offscreen());
        return new ElementTree(main.app(), main.pid(), main.root().withChildren(windows), null, offscreen, cuts)
                .withPartial(Stream.concat(first.partial().stream(), second.partial().stream())
                        .toList());
    }

    private AtspiWindowLayout layout(Deadline deadline) {
        return AtspiWindowLayout.of(desktop, windowRelative, () -> popUps.apply(deadline), deadline);
    }

    private AtspiActions actionsOf(String id, Deadline deadline) {
        AtspiElementId element = AtspiElementId.parse(id);
        return new AtspiActions(requestsFor(element, deadline), element.address());
    }

    private AtspiRequests requestsFor(AtspiElementId element, Deadline deadline) {
        return new AtspiRequests(owner(element, deadline), deadline.within(ACTION_PATIENCE));
    }

    private AtspiApplication owner(AtspiElementId element, Deadline deadline) {
        AtspiRegistry bus = registry.live(deadline);
        if (element.generation() != bus.generation) {
            throw AccessibilityFailures.gone();
        }
        return bus.owner(element.address(), deadline).orElseThrow(AccessibilityFailures::gone);
    }
}
