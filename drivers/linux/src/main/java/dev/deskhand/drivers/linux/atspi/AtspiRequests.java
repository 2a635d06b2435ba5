package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.linux.dbus.DbusCall;
import dev.deskhand.drivers.linux.dbus.DbusPipeline;
import dev.deskhand.drivers.linux.dbus.DbusValue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** One request's conversation with one program: the questions that every kind of work asks of an element. */
final class AtspiRequests {
    /** GTK 4 names an unnamed widget after its class. */
    private static final Pattern CLASS_NAME = Pattern.compile("(Gtk|Adw)[A-Z][A-Za-z]+|Tab|Tab list");

    private static final int NAME_CHARS = 4096;

    final AtspiApplication program;
    final AtspiToolkit toolkit;
    final AtspiCellLocator cells = new AtspiCellLocator();

    /** The elements that have been found on screen, whatever their states say. */
    final Set<AtspiAddress> showing = new HashSet<>();

    private final DbusPipeline pipeline = new DbusPipeline();
    private Deadline deadline;

    AtspiRequests(AtspiApplication program, Deadline deadline) {
        program.connect(deadline);
        this.program = program;
        this.toolkit = program.toolkit();
        this.deadline = deadline;
    }

    /** Queues a question. An error is answered as an empty value. */
    void ask(DbusCall request, Consumer<DbusValue> then) {
        program.ask(pipeline, located(request), then);
    }

    private DbusCall located(DbusCall request) {
        return cells.located(request, lookUp -> {
            var answers = new ArrayList<DbusValue>();
            var apart = new DbusPipeline();
            program.ask(apart, lookUp, answers::add);
            if (!apart.finish(deadline)) {
                throw program.notAnswering();
            }
            return answers.getFirst();
        });
    }

    /** Whether all that was asked has been answered in time. */
    boolean finish() {
        return pipeline.finish(deadline);
    }

    /** Waits for all that was asked, or fails. */
    void require() {
        if (!finish()) {
            throw program.notAnswering();
        }
    }

    DbusValue answer(DbusCall request) {
        var answers = new ArrayList<DbusValue>();
        ask(request, answers::add);
        require();
        return answers.getFirst();
    }

    /** For a method that returns several things. */
    DbusValue answers(DbusCall request) {
        return program.connectionFor(request)
                .call(located(request), deadline, "asking the program")
                .values();
    }

    void extendBy(Duration more, Deadline atMost) {
        deadline = atMost.within(deadline.remaining().plus(more));
    }

    void askStates(AtspiNode node, Runnable then) {
        ask(node.address.call("GetState"), states -> {
            node.states = AtspiState.setOf(states) | (showing.contains(node.address) ? AtspiState.SHOWING.bit() : 0);
            if (AtspiSheetView.mayBePane(node) && program.isLibreOffice()) {
                AtspiSheetView.askIfPane(this, node, then);
            } else if (states.isPresent()) {
                then.run();
            }
        });
    }

    /** The role comes last, so a node that has one has all the rest. */
    void askFacts(AtspiNode node) {
        AtspiAddress address = node.address;
        ask(address.get("Name"), name -> node.name = name(name));
        ask(address.get("Description"), text -> node.description = name(text));
        ask(address.get("ChildCount"), count -> node.childCount = count.integer());
        ask(address.call("GetInterfaces"), types -> node.interfaces = types);
        ask(address.call("GetRole"), role -> node.kind = role.isPresent() ? role.integer() : -1);
    }

    void askAll(AtspiNode node) {
        askStates(node, () -> {});
        askFacts(node);
    }

    /** The element's facts as they are now. */
    AtspiNode read(AtspiAddress address) {
        var node = new AtspiNode(address);
        askAll(node);
        require();
        return node;
    }

    /** A name as a person would read it. U+FFFC stands for a child, which has a name of its own. */
    String name(DbusValue raw) {
        String name = Texts.cut(raw.text().replace("\uFFFC", "").strip(), NAME_CHARS);
        return toolkit == AtspiToolkit.GTK4 && CLASS_NAME.matcher(name).matches() ? "" : name;
    }

    /** AT-SPI's number for the coordinates that this toolkit gets right: the screen's, or the window's. */
    int coordinates() {
        return toolkit == AtspiToolkit.GTK4 ? 1 : 0;
    }
}
