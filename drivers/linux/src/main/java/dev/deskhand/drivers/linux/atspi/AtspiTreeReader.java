package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.driver.ElementTree.Cut;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.drivers.common.accessibility.AccessibilityFailures;
import dev.deskhand.drivers.common.accessibility.AccessibleValues;
import dev.deskhand.drivers.linux.atspi.AtspiWindowLayout.Placement;
import dev.deskhand.drivers.linux.dbus.DbusValue;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One read of one program's tree, or of the part below one element. */
final class AtspiTreeReader {
    /** The time given to the values of a walk that used up its own. */
    private static final Duration GRACE = Duration.ofSeconds(1);

    private final int generation;
    private final AtspiWindowLayout layout;
    private final TreeQuery query;
    private final Deadline deadline;
    private final AtspiRequests requests;
    private final AtspiTreeWalk walk;
    private final AtspiNode root;

    AtspiTreeReader(
            AtspiApplication program, int generation, AtspiWindowLayout layout, TreeQuery query, Deadline deadline) {
        this.generation = generation;
        this.layout = layout;
        this.query = query;
        this.deadline = deadline;
        this.requests = new AtspiRequests(program, deadline.within(query.maxTime()));
        this.walk = new AtspiTreeWalk(requests, query, deadline);
        this.root = new AtspiNode(program.root);
        root.drawn = true;
        root.shown = true;
    }

    /** The application with all its windows, or with the one that is asked for. */
    ElementTree application(@Nullable Window only) {
        requests.askAll(root);
        requests.require();
        if (!root.exists()) {
            throw ended();
        }
        if (root.childCount != 0 && !walk.readCache()) {
            throw new Failure(
                    Code.TIMEOUT,
                    "the program did not hand over its tree within "
                            + query.maxTime().toMillis() + " ms",
                    "try again: it will be read piece by piece");
        }
        walk.below(root);
        addDetails();
        if (hasEnded()) {
            throw ended();
        }
        if (requests.toolkit == AtspiToolkit.CHROMIUM
                && walk.cuts.isEmpty()
                && !root.children.isEmpty()
                && !holdsPage(root)) {
            walk.cuts.add(Cut.WITHHELD);
        }
        var windows = new ArrayList<Element>();
        for (AtspiNode top : root.children) {
            Placement placement = layout.place(top, requests.program);
            // Chromium keeps pop-ups that it is not showing, and calls them shown.
            boolean phantom = placement.window() == null
                    && top.name.isEmpty()
                    && top.children.isEmpty()
                    && root.children.size() > 1;
            if (only == null ? !phantom : only.equals(placement.window())) {
                windows.add(assemble(top, placement));
            }
        }
        String id = new AtspiElementId(generation, root.address, "").toString();
        return tree(AccessibleValues.application(id, root.name, windows), null);
    }

    /** The element, seen through its ancestors as a read of the whole application would see it. */
    ElementTree element(AtspiElementId id) {
        ElementTree tree = element(id.address());
        if (!tree.root().id().equals(id.toString())) {
            throw AccessibilityFailures.gone();
        }
        return tree;
    }

    /** Whichever element is at the address now. */
    ElementTree element(AtspiAddress address) {
        requests.askAll(root);
        List<AtspiNode> path = new AtspiAncestry(requests).placed(address);
        AtspiNode document =
                path.stream().filter(AtspiRoles::isPaged).findFirst().orElse(null);
        if (document != null && document.shown && !path.getLast().shown) {
            requests.showing.addAll(
                    new AtspiDocumentLeafing(requests.program, document.address).shownUnawares(deadline));
            path = new AtspiAncestry(requests).placed(address);
        }
        AtspiNode parent = root;
        for (AtspiNode node : path) {
            parent.children.add(node);
            parent = node;
        }
        walk.below(path.getLast());
        addDetails();
        if (hasEnded()) {
            throw AccessibilityFailures.gone();
        }
        Placement placement = layout.place(path.getFirst(), requests.program);
        Element element = assemble(path.getFirst(), placement);
        for (int level = 1; level < path.size(); level++) {
            element = element.children().getFirst();
        }
        boolean inPopUp = path.stream().limit(path.size() - 1L).anyMatch(node -> node.role() == ElementRole.MENU);
        Window window = placement.window();
        return tree(element, window == null || inPopUp ? null : window.id());
    }

    private void addDetails() {
        requests.extendBy(GRACE, deadline);
        new AtspiDetailReader(requests, query).ask(root, false);
        if (!requests.finish()) {
            walk.cuts.add(Cut.TIME);
            withholdNameless(root);
        }
    }

    /** The questions that a dying program left unanswered would read as a window with nothing on screen. */
    private boolean hasEnded() {
        var answers = new ArrayList<DbusValue>();
        requests.ask(root.address.call("GetRole"), answers::add);
        return requests.finish() && !answers.getFirst().isPresent();
    }

    private static Failure ended() {
        return new Failure(Code.NO_SUCH_APP, "the program has just ended", "see what is open with computer_windows");
    }

    private static boolean holdsPage(AtspiNode node) {
        return node.role() == ElementRole.WEB_AREA
                ? node.shown || !node.children.isEmpty()
                : node.children.stream().anyMatch(AtspiTreeReader::holdsPage);
    }

    /** A field whose label did not arrive in time may be a secret one. */
    private static void withholdNameless(AtspiNode node) {
        if (node.name.isEmpty()) {
            node.value = null;
        }
        node.children.forEach(AtspiTreeReader::withholdNameless);
    }

    private Element assemble(AtspiNode top, Placement placement) {
        requests.program.foundParents.note(top);
        return new AtspiElementBuilder(generation, requests.toolkit, placement, layout.screen()).window(top);
    }

    private ElementTree tree(Element element, @Nullable Long window) {
        return new ElementTree(root.name, requests.program.pid, element, window, walk.offscreen, Set.copyOf(walk.cuts))
                .withPartial(walk.partial.entrySet().stream()
                        .map(part -> new ElementTree.Partial(
                                new AtspiElementId(generation, part.getKey(), "").toString(), part.getValue()))
                        .toList());
    }
}
