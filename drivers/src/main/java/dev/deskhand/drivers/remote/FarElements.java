package dev.deskhand.drivers.remote;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Finding;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.desktop.driver.Query;
import dev.deskhand.desktop.driver.Scope;
import dev.deskhand.desktop.driver.Tree;
import dev.deskhand.desktop.wire.Order;
import dev.deskhand.ui.tree.Element;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** A far desktop's elements. Each id carries the executor's run, since a desktop that started afresh reuses its ids. */
record FarElements(Courier courier) implements Elements {
    @Override
    public Finding support(Deadline deadline) {
        return courier.ask(new Order.TreeSupport(), deadline);
    }

    @Override
    public Tree read(Query query, Deadline deadline) {
        String prefix = prefix(deadline);
        Scope scope =
                query.scope() instanceof Scope.Under(String id) ? new Scope.Under(far(id, deadline)) : query.scope();
        Tree tree = courier.ask(
                new Order.ReadTree(new Query(
                        scope,
                        query.offscreen(),
                        query.maxNodes(),
                        query.maxDepth(),
                        query.maxTime(),
                        query.valued(),
                        query.valueChars())),
                deadline);
        return tree.withRoot(near(tree.root(), prefix));
    }

    @Override
    public Set<Elements.Verb> verbs(String id, Deadline deadline) {
        return courier.ask(new Order.Verbs(far(id, deadline)), deadline);
    }

    @Override
    public boolean perform(String id, Elements.Verb verb, String text, Deadline deadline) {
        return courier.ask(new Order.Operate(far(id, deadline), verb, text), deadline);
    }

    @Override
    public CompletableFuture<?> nextChange(Deadline deadline) {
        return courier.next(Order.Topic.ELEMENTS, deadline);
    }

    private String prefix(Deadline deadline) {
        return courier.hello(deadline).run() + " ";
    }

    private String far(String id, Deadline deadline) {
        String prefix = prefix(deadline);
        if (!id.startsWith(prefix)) {
            throw new Failure(
                    Code.STALE_REF, "the executor has restarted since that element was read", "observe again");
        }
        return id.substring(prefix.length());
    }

    private static Element near(Element far, String prefix) {
        return new Element(
                prefix + far.id(),
                far.role(),
                far.name(),
                far.description(),
                far.value(),
                far.states(),
                far.bounds(),
                far.children().stream().map(child -> near(child, prefix)).toList());
    }
}
