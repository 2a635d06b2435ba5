package dev.deskhand.drivers.atspi;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Query;
import dev.deskhand.desktop.driver.Tree;
import dev.deskhand.desktop.driver.Tree.Cut;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.drivers.atspi.Stage.Placement;
import dev.deskhand.drivers.dbus.Value;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.Role;
import dev.deskhand.ui.tree.State;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One read of one program's tree, or of the part below one element. */
final class Reading {
    /** The time given to the values of a walk that used up its own. */
    private static final Duration GRACE = Duration.ofSeconds(1);

    private final int generation;
    private final Stage stage;
    private final Query query;
    private final Deadline deadline;
    private final Talk talk;
    private final Walk walk;
    private final Node root;

    Reading(Program program, int generation, Stage stage, Query query, Deadline deadline) {
        this.generation = generation;
        this.stage = stage;
        this.query = query;
        this.deadline = deadline;
        this.talk = new Talk(program, deadline.within(query.maxTime()));
        this.walk = new Walk(talk, query);
        this.root = new Node(program.root);
        root.drawn = true;
        root.shown = true;
    }

    /** The application with all its windows, or with the one that is asked for. */
    Tree application(@Nullable Window only) {
        talk.askAll(root);
        talk.require();
        if (!root.exists()) {
            throw ended();
        }
        if (root.childCount != 0 && !walk.readInBulk()) {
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
        if (talk.toolkit == Toolkit.CHROMIUM && walk.cuts.isEmpty() && !root.children.isEmpty() && !holdsPage(root)) {
            walk.cuts.add(Cut.WITHHELD);
        }
        var windows = new ArrayList<Element>();
        for (Node top : root.children) {
            Placement placement = stage.place(top, talk.program);
            // Chromium keeps pop-ups that it is not showing, and calls them shown.
            boolean phantom = placement.window() == null
                    && top.name.isEmpty()
                    && top.children.isEmpty()
                    && root.children.size() > 1;
            if (only == null ? !phantom : only.equals(placement.window())) {
                windows.add(assemble(top, placement));
            }
        }
        String id = new ElementId(generation, root.address, "").toString();
        return tree(
                new Element(
                        id,
                        Role.APPLICATION,
                        root.name,
                        "",
                        null,
                        EnumSet.of(State.ENABLED, State.VISIBLE),
                        null,
                        windows),
                null);
    }

    /** The element, seen through its ancestors as a read of the whole application would see it. */
    Tree element(ElementId id) {
        List<Node> line = ancestry(id.address());
        var sight = new Sight(talk);
        line.forEach(sight::measure);
        talk.require();
        Node parent = root;
        for (Node node : line) {
            sight.judge(node, parent);
            parent.children.add(node);
            parent = node;
        }
        walk.below(line.getLast());
        addDetails();
        if (hasEnded()) {
            throw ElementId.gone();
        }
        Placement placement = stage.place(line.getFirst(), talk.program);
        Element element = assemble(line.getFirst(), placement);
        for (int level = 1; level < line.size(); level++) {
            element = element.children().getFirst();
        }
        if (!element.id().equals(id.toString())) {
            throw ElementId.gone();
        }
        boolean inPopUp = line.stream().limit(line.size() - 1L).anyMatch(node -> node.role() == Role.MENU);
        return tree(
                element,
                placement.window() == null || inPopUp
                        ? null
                        : placement.window().id());
    }

    /** The element's window first and the element last. One that no longer hangs from an application is gone. */
    private List<Node> ancestry(Address start) {
        var line = new ArrayList<Node>();
        talk.askAll(root);
        for (Address address = start; !address.isRoot(); ) {
            var node = new Node(address);
            line.add(node);
            talk.askAll(node);
            Optional<Address> parent = Address.of(talk.answer(address.get("Accessible", "Parent")));
            if (!node.exists() || parent.isEmpty() || line.size() > Query.DEEPEST) {
                throw ElementId.gone();
            }
            address = parent.get();
        }
        if (line.isEmpty()) {
            throw ElementId.gone();
        }
        return line.reversed();
    }

    private void addDetails() {
        talk.extendBy(GRACE, deadline);
        new Details(talk, query).ask(root, false);
        if (!talk.finish()) {
            walk.cuts.add(Cut.TIME);
            withholdNameless(root);
        }
    }

    /** The questions that a dying program left unanswered would read as a window with nothing on screen. */
    private boolean hasEnded() {
        var answers = new ArrayList<Value>();
        talk.ask(root.address.call("Accessible", "GetRole"), answers::add);
        return talk.finish() && !answers.getFirst().isPresent();
    }

    private static Failure ended() {
        return new Failure(Code.NO_SUCH_APP, "the program has just ended", "see what is open with computer_windows");
    }

    private static boolean holdsPage(Node node) {
        return node.role() == Role.WEB_AREA
                ? node.shown || !node.children.isEmpty()
                : node.children.stream().anyMatch(Reading::holdsPage);
    }

    /** A field whose label did not arrive in time may be a secret one. */
    private static void withholdNameless(Node node) {
        if (node.name.isEmpty()) {
            node.value = null;
        }
        node.children.forEach(Reading::withholdNameless);
    }

    private Element assemble(Node top, Placement placement) {
        return new Assembly(generation, talk.toolkit, placement, stage.screen()).window(top);
    }

    private Tree tree(Element element, @Nullable Long window) {
        return new Tree(root.name, talk.program.pid, element, window, walk.offscreen, Set.copyOf(walk.cuts));
    }
}
