package dev.deskhand.desktop.flow;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.Windows;
import dev.deskhand.desktop.element.ElementReader;
import dev.deskhand.desktop.selector.Selector;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.time.Duration;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One look at a desktop before a call acts on it: its windows, and the tree of the program concerned. */
record TargetLookup(ElementReader reader, Deadline deadline) {
    /** Where such an element is hit does not matter. */
    private static final Set<ElementRole> CONTROLS = EnumSet.of(
            ElementRole.BUTTON,
            ElementRole.CHECK_BOX,
            ElementRole.RADIO_BUTTON,
            ElementRole.SWITCH,
            ElementRole.LINK,
            ElementRole.MENU,
            ElementRole.MENU_ITEM,
            ElementRole.TAB,
            ElementRole.COMBO_BOX,
            ElementRole.LIST_ITEM,
            ElementRole.TREE_ITEM,
            ElementRole.TABLE_CELL,
            ElementRole.TEXT_FIELD);

    private static final int WHOLE_TREE_NODES = 50_000;
    private static final Duration ECHO = Duration.ofMillis(500);
    private static final Duration APPEARING = Duration.ofSeconds(2);

    /**
     * What lies under a point.
     *
     * @param window none over a menu
     * @param tree none if the program exposes no elements, and then there is no element either
     */
    record Hit(
            Point point,
            @Nullable Window window,
            @Nullable ElementTree tree,
            @Nullable Element element) {
        boolean isOnControl() {
            return element != null && CONTROLS.contains(element.role());
        }
    }

    /** An element, with the tree of its whole program. */
    record Found(ElementTree tree, Element element) {}

    /** The tree that a replay's selector will be matched against. */
    ElementTree whole(ElementScope scope) {
        ElementTree tree = reader.readWhenReady(query(scope), deadline);
        if (!(scope instanceof ElementScope.Under || scope instanceof ElementScope.InWindow)) {
            return tree;
        }
        ElementScope program =
                tree.pid() != 0 ? new ElementScope.AppWithPid(tree.pid()) : new ElementScope.AppNamed(tree.app());
        return reader.read(query(program), deadline);
    }

    Optional<ElementTree> wholeIfAny(ElementScope scope) {
        try {
            return Optional.of(whole(scope));
        } catch (Failure failure) {
            if (Set.of(Code.NO_TREE, Code.NO_SUCH_APP, Code.NOT_SUPPORTED).contains(failure.code())) {
                return Optional.empty();
            }
            throw failure;
        }
    }

    /** The name of the program that a call looks in, unless it names only a part of one or the program is not there. */
    Optional<String> wholeProgram(JsonNode arguments) {
        try {
            return switch (scopeOf(arguments)) {
                case ElementScope.AppNamed(String name) -> Optional.of(name);
                case ElementScope.Under _, ElementScope.InWindow _ -> Optional.empty();
                case ElementScope scope ->
                    Optional.of(reader.read(TreeQuery.of(scope).limitedTo(1, 1), deadline)
                            .app());
            };
        } catch (Failure _) {
            return Optional.empty();
        }
    }

    private ElementScope scopeOf(JsonNode arguments) {
        if (!arguments.path("app_name").asString("").isBlank()) {
            return new ElementScope.AppNamed(
                    arguments.path("app_name").asString().strip());
        } else if (arguments.hasNonNull("app_pid")) {
            return new ElementScope.AppWithPid(arguments.path("app_pid").asLong(0));
        } else if (arguments.hasNonNull("window_id")) {
            return new ElementScope.InWindow(arguments.path("window_id").asLong(0));
        }
        return arguments.path("root_ref").asString("").isBlank()
                ? new ElementScope.Foreground()
                : new ElementScope.Under(idOf(arguments.path("root_ref")));
    }

    /** The element of a {@code computer_act}. */
    Found target(JsonNode arguments) {
        String id;
        if (arguments.path("ref").asString("").isBlank()) {
            Selector selector = Selector.parse(arguments.path("selector").asString(""));
            id = reader.find(query(scopeOf(arguments)), selector, APPEARING, deadline).matches().stream()
                    .map(match -> match.element().id())
                    .findFirst()
                    .orElse("");
        } else {
            id = idOf(arguments.path("ref"));
        }
        Optional<ElementTree> tree = id.isEmpty() ? Optional.empty() : Optional.of(whole(new ElementScope.Under(id)));
        return tree.flatMap(read -> read.root().stream()
                        .filter(element -> element.id().equals(id))
                        .findFirst()
                        .map(element -> new Found(read, element)))
                .orElseThrow(() -> new Failure(
                        Code.ELEMENT_NOT_FOUND, "its element was not in the program's tree", "record it again"));
    }

    /** The named window, else the focused one. */
    Window window(@Nullable Long id) {
        Windows windows = reader.desktop().windows();
        return id != null
                ? windows.get(id, deadline)
                : windows.list(deadline).windows().stream()
                        .filter(Window::focused)
                        .findFirst()
                        .orElseThrow(() -> new Failure(Code.NO_SUCH_WINDOW, "no window had the focus", "focus one"));
    }

    /** The window's focused field, after a moment in which an ordinary one may come to show the text. */
    Optional<Element> focusedField(Window window, String text) {
        try {
            var _ = reader.until(
                    () -> focusedField(window)
                            .map(Element::value)
                            .map(value -> value.contains(text))
                            .orElse(true),
                    deadline.within(ECHO),
                    deadline);
            return focusedField(window);
        } catch (Failure _) {
            return Optional.empty();
        }
    }

    private Optional<Element> focusedField(Window window) {
        return reader.read(TreeQuery.of(new ElementScope.InWindow(window.id())), deadline).root().stream()
                .filter(element -> element.is(ElementState.FOCUSED) && element.is(ElementState.EDITABLE))
                .findFirst();
    }

    Hit hit(Point point, @Nullable Long aimedAt) {
        Windows windows = reader.desktop().windows();
        Optional<Window> window = Optional.ofNullable(aimedAt)
                .or(() -> windows.at(point, deadline))
                .map(id -> windows.get(id, deadline));
        ElementScope scope = window.<ElementScope>map(found -> new ElementScope.InWindow(found.id()))
                .orElseGet(ElementScope.Foreground::new);
        ElementTree tree = wholeIfAny(scope).orElse(null);
        Element element = tree == null
                ? null
                : elementAt(point, scope)
                        .filter(one -> window.isPresent() || isInMenu(one.role()))
                        .orElse(null);
        if (element == null && window.isEmpty()) {
            throw new Failure(
                    Code.NO_SUCH_WINDOW,
                    "the point " + point + " was in no window, and on no item of a menu",
                    "use the keys instead");
        }
        return new Hit(point, window.orElse(null), element == null ? null : tree, element);
    }

    /** The window's own tree is searched, since the program's other windows may lie under the same point. */
    private Optional<Element> elementAt(Point point, ElementScope window) {
        return reader.read(query(window).withOffscreen(false), deadline).root().flattened().reversed().stream()
                .filter(one -> one.is(ElementState.VISIBLE) && one.role() != ElementRole.APPLICATION)
                .filter(one -> one.bounds() != null && one.bounds().contains(point))
                .min(Comparator.<Element, Boolean>comparing(one -> one.role() != ElementRole.MENU_ITEM)
                        .thenComparing(one -> !CONTROLS.contains(one.role()))
                        .thenComparingLong(TargetLookup::areaOf));
    }

    private static boolean isInMenu(ElementRole role) {
        return role == ElementRole.MENU_ITEM || role == ElementRole.MENU || role.isItem();
    }

    private String idOf(JsonNode ref) {
        return reader.refs().resolve(ref.asString("").strip()).id();
    }

    private static long areaOf(Element element) {
        Rect bounds = requireNonNull(element.bounds());
        return (long) bounds.w() * bounds.h();
    }

    private static TreeQuery query(ElementScope scope) {
        return TreeQuery.of(scope).withOffscreen(true).limitedTo(WHOLE_TREE_NODES, TreeQuery.DEEPEST);
    }
}
