package dev.deskhand.desktop.memory;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.desktop.driver.Elements.Verb;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.tree.CellRange;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import dev.deskhand.ui.tree.TableCells;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** The elements that a test put in each window. Values, ticks, selection and focus change when asked; a read is never cut. */
public final class InMemoryElements implements Elements {
    /** A request that an element took. */
    public record Performed(String id, Verb verb, String text) {}

    public final List<Performed> performed = new CopyOnWriteArrayList<>();
    /** Plays the program: runs after each request, and may change the desktop or throw. */
    public volatile Consumer<Performed> onPerformed = _ -> {};

    /** The text that is selected in each element, by its id. */
    public final Map<String, String> selections = new ConcurrentHashMap<>();

    private final InMemoryWindows windows;
    private final Map<Long, List<Element>> content = new ConcurrentHashMap<>();
    private final AtomicReference<CompletableFuture<Boolean>> changed =
            new AtomicReference<>(new CompletableFuture<>());

    InMemoryElements(InMemoryWindows windows) {
        this.windows = windows;
    }

    /** An enabled, visible element whose id is its name. A text input is editable and empty. */
    public static Element element(ElementRole role, String name, Rect bounds, ElementState... more) {
        var states = EnumSet.of(ElementState.ENABLED, ElementState.VISIBLE, ElementState.FOCUSABLE);
        states.addAll(List.of(more));
        if (role.isTextInput()) {
            states.add(ElementState.EDITABLE);
        }
        return new Element(name, role, name, "", role.isTextInput() ? "" : null, states, bounds, List.of());
    }

    /** Replaces what a window holds. */
    public void show(long window, Element... elements) {
        content.put(window, List.of(elements));
        announce();
    }

    /** Replaces one element, wherever it is. */
    public void update(String id, UnaryOperator<Element> change) {
        content.replaceAll((_, elements) -> updated(elements, id, change));
        announce();
    }

    @Override
    public DoctorFinding support(Deadline deadline) {
        return DoctorFinding.ok("accessibility", "in memory");
    }

    @Override
    public ElementTree read(TreeQuery query, Deadline deadline) {
        List<Window> all = windows.list(deadline).windows();
        return switch (query.scope()) {
            case ElementScope.Foreground _ -> application(all, Window::focused);
            case ElementScope.AppNamed(String name) ->
                application(all, window -> window.app().equalsIgnoreCase(name));
            case ElementScope.AppWithPid(long pid) -> application(all, window -> window.pid() == pid);
            case ElementScope.InWindow(long id) -> application(List.of(windows.get(id, deadline)), _ -> true);
            case ElementScope.Under(String id) ->
                all.stream()
                        .flatMap(window -> frameOf(window).flattened().stream()
                                .filter(element -> element.id().equals(id))
                                .map(root ->
                                        new ElementTree(window.app(), window.pid(), root, window.id(), 0, Set.of())))
                        .findFirst()
                        .orElseThrow(() -> new Failure(Code.STALE_REF, "that element is gone", "observe again"));
        };
    }

    @Override
    public Optional<TableCells> cells(String id, CellRange range, Deadline deadline) {
        return Optional.empty();
    }

    @Override
    public List<String> selectedText(List<String> ids, Deadline deadline) {
        return ids.stream().map(selections::get).filter(Objects::nonNull).toList();
    }

    @Override
    public Set<Verb> verbs(String id, Deadline deadline) {
        Element element =
                read(TreeQuery.of(new ElementScope.Under(id)), deadline).root();
        var verbs =
                EnumSet.of(Verb.FOCUS, Verb.REVEAL, element.is(ElementState.EDITABLE) ? Verb.SET_VALUE : Verb.INVOKE);
        Map.of(
                        ElementState.CHECKABLE,
                        Verb.TOGGLE,
                        ElementState.SELECTABLE,
                        Verb.SELECT,
                        ElementState.EXPANDABLE,
                        Verb.EXPAND)
                .forEach((state, verb) -> {
                    if (element.is(state)) {
                        verbs.add(verb);
                    }
                });
        return verbs;
    }

    @Override
    public boolean perform(String id, Verb verb, String text, Deadline deadline) {
        if (!verbs(id, deadline).contains(verb)) {
            return false;
        }
        update(id, old -> after(old, verb, text));
        var request = new Performed(id, verb, text);
        performed.add(request);
        onPerformed.accept(request);
        return true;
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
        return changed.get();
    }

    private ElementTree application(List<Window> all, Predicate<Window> wanted) {
        Window first = all.stream()
                .filter(wanted)
                .findFirst()
                .orElseThrow(() ->
                        new Failure(Code.NO_SUCH_APP, "no such program is running", "list them with computer_windows"));
        List<Element> frames = all.stream()
                .filter(window -> window.app().equals(first.app()))
                .map(this::frameOf)
                .toList();
        var root = new Element(
                "app " + first.app(), ElementRole.APPLICATION, first.app(), "", null, Set.of(), null, frames);
        return new ElementTree(first.app(), first.pid(), root, null, 0, Set.of());
    }

    private Element frameOf(Window window) {
        var states = EnumSet.of(ElementState.ENABLED, window.visible() ? ElementState.VISIBLE : ElementState.MINIMIZED);
        if (window.focused()) {
            states.add(ElementState.ACTIVE);
        }
        return new Element(
                "window " + window.id(),
                ElementRole.WINDOW,
                window.title(),
                "",
                null,
                states,
                window.bounds(),
                content.getOrDefault(window.id(), List.of()));
    }

    private static Element after(Element old, Verb verb, String text) {
        Set<ElementState> states = new HashSet<>(old.states());
        switch (verb) {
            case TOGGLE -> flip(states, ElementState.CHECKED);
            case EXPAND -> flip(states, ElementState.EXPANDED);
            case SELECT -> states.add(ElementState.SELECTED);
            case FOCUS -> states.add(ElementState.FOCUSED);
            case INVOKE, SET_VALUE, REVEAL -> {}
        }
        return new Element(
                old.id(),
                old.role(),
                old.name(),
                old.description(),
                verb == Verb.SET_VALUE ? text : old.value(),
                states,
                old.bounds(),
                old.children());
    }

    private static void flip(Set<ElementState> states, ElementState state) {
        if (!states.remove(state)) {
            states.add(state);
        }
    }

    private static List<Element> updated(List<Element> elements, String id, UnaryOperator<Element> change) {
        return elements.stream()
                .map(element -> element.id().equals(id)
                        ? change.apply(element)
                        : element.withChildren(updated(element.children(), id, change)))
                .toList();
    }

    private void announce() {
        changed.getAndSet(new CompletableFuture<>()).complete(true);
    }
}
