package dev.deskhand.drivers.common.accessibility;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.failure.SendTracker;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.desktop.driver.Elements.Verb;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.drivers.common.DriverFailures;
import dev.deskhand.drivers.common.NativeThreads;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.tree.CellRange;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementState;
import dev.deskhand.ui.tree.TableCells;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A desktop's elements, from a provider. A program that hangs holds up only the calls that concern it. */
public final class ProviderElements implements Elements {
    private static final String SUBJECT = "accessibility";
    private static final String READING = "reading the program's elements";
    private static final Duration ACTION_PATIENCE = Duration.ofSeconds(5);
    private static final int MOST_LISTED = 20;

    private final AccessibilityProvider provider;
    private final NativeThreads threads;
    private final Desktop desktop;
    private final ElementIdTable idTable = new ElementIdTable();

    public ProviderElements(AccessibilityProvider provider, NativeThreads threads, Desktop desktop) {
        this.provider = provider;
        this.threads = threads;
        this.desktop = desktop;
    }

    @Override
    public DoctorFinding support(Deadline deadline) {
        try {
            return DoctorFinding.ok(SUBJECT, "on (" + require(deadline) + ")");
        } catch (Failure failure) {
            deadline.checkCancelled();
            return DoctorFinding.limited(SUBJECT, failure);
        }
    }

    @Override
    public ElementTree read(TreeQuery query, Deadline deadline) {
        require(deadline);
        List<Window> all = desktop.windows().list(deadline).windows();
        Rect whole = Display.union(desktop.screen().displays(deadline));
        var walk = new AccessibleTreeWalk(query, idTable, deadline);
        return threads.call(deadline, READING, () -> {
            if (query.scope() instanceof ElementScope.Under(String id)) {
                ElementIdTable.Entry entry = idTable.current(id);
                boolean hidden = all.stream()
                        .anyMatch(window -> !window.visible()
                                && Objects.equals(window.id(), entry.owner().window()));
                return walk.tree(entry.owner(), walk.element(entry.node(), entry.owner(), hidden ? null : whole, 0));
            }
            return application(
                    meant(query.scope(), all), query.scope() instanceof ElementScope.InWindow, all, whole, walk);
        });
    }

    @Override
    public Optional<TableCells> cells(String id, CellRange range, Deadline deadline) {
        return Optional.empty();
    }

    @Override
    public List<String> selectedText(List<String> ids, Deadline deadline) {
        return threads.call(
                deadline,
                READING,
                () -> ids.stream()
                        .map(id -> idTable.current(id).node())
                        .filter(node -> !node.facts().states().contains(ElementState.PASSWORD))
                        .flatMap(node -> node.selectedText().stream())
                        .filter(text -> !text.isEmpty())
                        .toList());
    }

    @Override
    public Set<Verb> verbs(String id, Deadline deadline) {
        return threads.call(deadline, READING, () -> idTable.current(id).node().verbs());
    }

    @Override
    public boolean perform(String id, Verb verb, String text, Deadline deadline) {
        AccessibilityFailures.requireNoNul(text);
        Optional<AccessibleNode> able = SendTracker.sendingNothing(() -> {
            Optional<AccessibleNode> found = threads.call(
                    deadline,
                    READING,
                    () -> Optional.of(idTable.current(id).node())
                            .filter(node -> node.verbs().contains(verb)));
            deadline.check("preparing to act");
            return found;
        });
        try {
            Deadline limit = deadline.within(ACTION_PATIENCE);
            return able.isPresent()
                    && threads.call(limit, "acting", () -> able.get().perform(verb, text));
        } catch (Failure failure) {
            throw failure.code() == Code.TIMEOUT
                            || deadline.cancellation().reason().isPresent()
                    ? AccessibilityFailures.unanswered()
                    : failure;
        }
    }

    @Override
    public Optional<Element> coverAt(String id, Point point, Deadline deadline) {
        throw new Failure(Code.NOT_SUPPORTED, "this desktop does not tell what lies at a point", "compare the bounds");
    }

    @Override
    public boolean selectText(String id, String text, int earlier, Deadline deadline) {
        throw new Failure(Code.NOT_SUPPORTED, "this desktop's elements cannot be asked to select text", "use the keys");
    }

    @Override
    public CompletableFuture<?> nextChange(Deadline deadline) {
        return new CompletableFuture<>();
    }

    private String require(Deadline deadline) {
        return threads.call(deadline, READING, () -> {
            try {
                return provider.require();
            } catch (Failure failure) {
                throw failure.with(UNREACHABLE, true);
            }
        });
    }

    private ElementTree application(
            Window meant, boolean alone, List<Window> all, Rect whole, AccessibleTreeWalk walk) {
        Map<Long, Window> own = all.stream()
                .filter(window -> window.pid() == meant.pid())
                .collect(Collectors.toMap(Window::id, window -> window, (first, _) -> first));
        List<AccessibilityProvider.Root> roots = provider.roots(meant.pid(), own).stream()
                .filter(root -> !alone || meant.equals(root.window()))
                .toList();
        if (roots.isEmpty()) {
            throw new Failure(
                    Code.NO_TREE, AccessibilityFailures.exposesNothing(meant), "work from computer_screenshot");
        }
        var children = new ArrayList<Element>();
        for (AccessibilityProvider.Root root : roots) {
            Window window = root.window();
            var owner = new ElementIdTable.Owner(meant.app(), meant.pid(), window == null ? null : window.id());
            walk.child(root.node(), owner, window == null || window.visible() ? whole : null, 1)
                    .map(element -> window == null ? element : AccessibleValues.asWindow(element, window, false))
                    .ifPresent(children::add);
        }
        return walk.tree(
                new ElementIdTable.Owner(meant.app(), meant.pid(), null),
                AccessibleValues.application("p" + meant.pid(), meant.app(), children));
    }

    /** A window of the program that a scope means. */
    private static Window meant(ElementScope scope, List<Window> all) {
        return switch (scope) {
            case ElementScope.Foreground() -> only(all, Window::focused, "has the focus");
            case ElementScope.AppNamed(String name) ->
                only(all, window -> window.app().equalsIgnoreCase(name), "is named " + Texts.quote(name));
            case ElementScope.AppWithPid(long pid) -> only(all, window -> window.pid() == pid, "has pid " + pid);
            case ElementScope.InWindow(long id) ->
                all.stream()
                        .filter(window -> window.id() == id)
                        .findFirst()
                        .orElseThrow(() -> DriverFailures.noSuchWindow(id));
            case ElementScope.Under _ ->
                throw new IllegalArgumentException("an element is not looked for among programs");
        };
    }

    private static Window only(List<Window> all, Predicate<Window> fits, String described) {
        List<Long> pids = all.stream().filter(fits).map(Window::pid).distinct().toList();
        if (pids.size() > 1) {
            throw new Failure(
                    Code.AMBIGUOUS_TARGET, "more than one program " + described, "give one of " + pids + " as app_pid");
        }
        String choices = all.stream()
                .map(window -> Texts.quote(window.app(), 60) + " (pid " + window.pid() + ")")
                .distinct()
                .limit(MOST_LISTED)
                .collect(Collectors.joining(", "));
        return all.stream()
                .filter(fits)
                .findFirst()
                .orElseThrow(() -> new Failure(
                        Code.NO_SUCH_APP,
                        "no program with a window " + described,
                        all.isEmpty()
                                ? "start one with computer_launch"
                                : "give app_name or app_pid of one of " + choices));
    }
}
