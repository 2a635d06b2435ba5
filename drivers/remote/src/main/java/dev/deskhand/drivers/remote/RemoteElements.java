package dev.deskhand.drivers.remote;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.wire.ExecutorRequest;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.tree.CellRange;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.TableCells;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** A far desktop's elements. Each id carries the executor's run, since a desktop that started afresh reuses its ids. */
record RemoteElements(ExecutorClient client) implements Elements {
    @Override
    public DoctorFinding support(Deadline deadline) {
        return client.ask(new ExecutorRequest.TreeSupport(), deadline);
    }

    @Override
    public ElementTree read(TreeQuery query, Deadline deadline) {
        String prefix = prefix(deadline);
        ElementScope scope = query.scope() instanceof ElementScope.Under(String id)
                ? new ElementScope.Under(far(id, deadline))
                : query.scope();
        var there = new TreeQuery(
                scope,
                query.offscreen(),
                query.maxNodes(),
                query.maxDepth(),
                query.maxTime(),
                query.valued(),
                query.valueChars());
        ElementTree tree = client.ask(new ExecutorRequest.ReadTree(there), deadline);
        return tree.withRoot(near(tree.root(), prefix))
                .withPartial(tree.partial().stream()
                        .map(part -> new ElementTree.Partial(prefix + part.id(), part.rest()))
                        .toList());
    }

    /** An executor of the first release gives a table's cells only as its children. */
    @Override
    public Optional<TableCells> cells(String id, CellRange range, Deadline deadline) {
        var request = new ExecutorRequest.ReadCells(far(id, deadline), range);
        return Failure.tolerating(Set.of(Code.NOT_SUPPORTED), () -> client.ask(request, deadline))
                .flatMap(cells -> cells);
    }

    @Override
    public List<String> selectedText(List<String> ids, Deadline deadline) {
        List<String> there = ids.stream().map(id -> far(id, deadline)).toList();
        return client.ask(new ExecutorRequest.ReadSelectedText(there), deadline);
    }

    @Override
    public Set<Elements.Verb> verbs(String id, Deadline deadline) {
        return client.ask(new ExecutorRequest.ListVerbs(far(id, deadline)), deadline);
    }

    @Override
    public boolean perform(String id, Elements.Verb verb, String text, Deadline deadline) {
        return client.ask(new ExecutorRequest.PerformVerb(far(id, deadline), verb, text), deadline);
    }

    @Override
    public Optional<Element> coverAt(String id, Point point, Deadline deadline) {
        return client.ask(new ExecutorRequest.CoverAt(far(id, deadline), point), deadline)
                .map(cover -> cover.id().isEmpty() ? cover : near(cover, prefix(deadline)));
    }

    @Override
    public boolean selectText(String id, String text, int earlier, Deadline deadline) {
        return client.ask(new ExecutorRequest.SelectText(far(id, deadline), text, earlier), deadline);
    }

    @Override
    public CompletableFuture<?> nextChange(Deadline deadline) {
        return client.next(ExecutorRequest.Topic.ELEMENTS, deadline);
    }

    private String prefix(Deadline deadline) {
        return client.hello(deadline).run() + " ";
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
        return far.withId(prefix + far.id())
                .withChildren(far.children().stream()
                        .map(child -> near(child, prefix))
                        .toList());
    }
}
