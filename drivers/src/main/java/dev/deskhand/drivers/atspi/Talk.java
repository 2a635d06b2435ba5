package dev.deskhand.drivers.atspi;

import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.dbus.Pipeline;
import dev.deskhand.drivers.dbus.Request;
import dev.deskhand.drivers.dbus.Value;
import java.time.Duration;
import java.util.ArrayList;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** One request's conversation with one program: the questions that every kind of work asks of an element. */
final class Talk {
    /** GTK 4 names an unnamed widget after its class. */
    private static final Pattern CLASS_NAME = Pattern.compile("(Gtk|Adw)[A-Z][A-Za-z]+|Tab|Tab list");

    private static final int NAME_CHARS = 4096;

    final Program program;
    final Toolkit toolkit;
    private final Pipeline pipeline = new Pipeline();
    private Deadline deadline;

    Talk(Program program, Deadline deadline) {
        program.greet(deadline);
        this.program = program;
        this.toolkit = program.toolkit();
        this.deadline = deadline;
    }

    /** Queues a question. An error is answered as an empty value. */
    void ask(Request request, Consumer<Value> then) {
        pipeline.ask(program.linkFor(request), request, answer -> then.accept(answer.value()));
    }

    /** Whether all that was asked has been answered in time. */
    boolean finish() {
        return pipeline.finish(deadline);
    }

    /** Waits for all that was asked, or fails. */
    void require() {
        if (!finish()) {
            throw program.silence();
        }
    }

    Value answer(Request request) {
        var answers = new ArrayList<Value>();
        ask(request, answers::add);
        require();
        return answers.getFirst();
    }

    /** For a method that returns several things. */
    Value answers(Request request) {
        return program.linkFor(request)
                .call(request, deadline, "asking the program")
                .values();
    }

    void extendBy(Duration more, Deadline atMost) {
        deadline = atMost.within(deadline.remaining().plus(more));
    }

    void askStates(Node node, Runnable then) {
        ask(node.address.call("Accessible", "GetState"), states -> {
            node.states = Bit.setOf(states);
            if (states.isPresent()) {
                then.run();
            }
        });
    }

    /** The role comes last, so a node that has one has all the rest. */
    void askFacts(Node node) {
        Address address = node.address;
        ask(address.get("Accessible", "Name"), name -> node.name = name(name));
        ask(address.get("Accessible", "Description"), text -> node.description = name(text));
        ask(address.get("Accessible", "ChildCount"), count -> node.childCount = (int) count.number());
        ask(address.call("Accessible", "GetInterfaces"), types -> node.interfaces = types);
        ask(address.call("Accessible", "GetRole"), role -> node.kind = role.isPresent() ? (int) role.number() : -1);
    }

    void askAll(Node node) {
        askStates(node, () -> {});
        askFacts(node);
    }

    /** A name as a person would read it. U+FFFC stands for a child, which has a name of its own. */
    String name(Value raw) {
        String name = Texts.cut(raw.text().replace("\uFFFC", "").strip(), NAME_CHARS);
        return toolkit == Toolkit.GTK4 && CLASS_NAME.matcher(name).matches() ? "" : name;
    }

    /** AT-SPI's number for the coordinates that this toolkit gets right: the screen's, or the window's. */
    int coordinates() {
        return toolkit == Toolkit.GTK4 ? 1 : 0;
    }
}
