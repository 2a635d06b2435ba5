package dev.deskhand.desktop.flow;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.RecordSchema;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.Windows;
import dev.deskhand.desktop.element.ElementReader;
import dev.deskhand.desktop.element.OnlyMatch;
import dev.deskhand.desktop.element.ScopeArguments;
import dev.deskhand.desktop.selector.Selector;
import dev.deskhand.desktop.selector.SelectorWriter;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One look at a desktop before a call acts on it: its windows, and the tree of the program concerned. */
record TargetLookup(ElementReader reader, Deadline deadline) {
    private static final Set<Code> NO_ELEMENTS = Set.of(Code.NO_TREE, Code.NO_SUCH_APP, Code.NOT_SUPPORTED);
    private static final Duration ECHO = Duration.ofMillis(500);

    /**
     * What lies under a point.
     *
     * @param window none over a menu
     * @param found none if the program exposes no element there
     */
    record Hit(
            Point point, @Nullable Window window, @Nullable Found found) {
        boolean isOnControl() {
            return found != null && isControl(found.element.role());
        }
    }

    /** An element, with the tree of its whole program. */
    record Found(ElementTree tree, Element element) {
        String selector() {
            return SelectorWriter.of(element, tree.root());
        }
    }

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
        return Failure.tolerating(NO_ELEMENTS, () -> whole(scope));
    }

    /** The name of the program that a call looks in, unless it names only a part of one or the program is not there. */
    Optional<String> wholeProgram(JsonNode arguments) {
        return Failure.tolerating(() -> scopeOf(arguments)).flatMap(scope -> switch (scope) {
            case ElementScope.AppNamed(String name) -> Optional.of(name);
            case ElementScope.Under _, ElementScope.InWindow _ -> Optional.empty();
            default ->
                Failure.tolerating(() -> reader.read(TreeQuery.of(scope).limitedTo(1, 1), deadline))
                        .map(ElementTree::app);
        });
    }

    ElementScope scopeOf(JsonNode arguments) {
        return scopeArguments(arguments).scope(reader.refs());
    }

    private static ScopeArguments scopeArguments(JsonNode arguments) {
        JsonNode place = ((ObjectNode) arguments).deepCopy().retain("app_name", "app_pid", "window_id", "root_ref");
        return RecordSchema.of(ScopeArguments.class).bind(place);
    }

    /** The element of a {@code computer_act}. */
    Found target(JsonNode arguments) {
        String ref = arguments.path("ref").asString("").strip();
        String id = ref.isEmpty()
                ? firstMatch(arguments)
                : reader.refs().resolve(ref).id();
        ElementTree tree = whole(new ElementScope.Under(id));
        return tree.root().stream()
                .filter(element -> element.id().equals(id))
                .findFirst()
                .map(element -> new Found(tree, element))
                .orElseThrow(TargetLookup::notInTree);
    }

    /** The middle of the element that a call names. */
    Hit middleOf(JsonNode arguments) {
        Found found = target(arguments);
        Rect bounds = found.element().bounds();
        if (bounds == null) {
            throw new Failure(Code.NOT_ACTIONABLE, "its element was not on screen beforehand", "scroll to it first");
        }
        return new Hit(bounds.center(), null, found);
    }

    private String firstMatch(JsonNode arguments) {
        return OnlyMatch.of(
                        reader,
                        Selector.parse(arguments.path("selector").asString("")),
                        scopeArguments(arguments),
                        deadline)
                .element()
                .id();
    }

    private static Failure notInTree() {
        return new Failure(Code.ELEMENT_NOT_FOUND, "its element was not in the program's tree", "record it again");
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
            BooleanSupplier shown = () -> focusedField(window)
                    .map(Element::value)
                    .map(value -> value.contains(text))
                    .orElse(true);
            var _ = reader.until(shown, deadline.within(ECHO), deadline);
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
        Optional<Found> found = wholeIfAny(scope)
                .flatMap(tree -> elementAt(point, scope).map(element -> new Found(tree, element)))
                .filter(one -> window.isPresent() || isInMenu(one.element.role()));
        if (found.isEmpty() && window.isEmpty()) {
            throw new Failure(
                    Code.NO_SUCH_WINDOW,
                    "the point " + point + " was in no window, and on no item of a menu",
                    "use the keys instead");
        }
        return new Hit(point, window.orElse(null), found.orElse(null));
    }

    /** The window's own tree is searched, since the program's other windows may lie under the same point. */
    private Optional<Element> elementAt(Point point, ElementScope window) {
        return reader.read(query(window).withOffscreen(false), deadline).root().flattened().reversed().stream()
                .filter(one -> one.is(ElementState.VISIBLE) && one.role() != ElementRole.APPLICATION)
                .filter(one -> one.bounds() != null && one.bounds().contains(point))
                .min(Comparator.<Element, Boolean>comparing(one -> one.role() != ElementRole.MENU_ITEM)
                        .thenComparing(one -> !isControl(one.role()))
                        .thenComparingLong(TargetLookup::areaOf));
    }

    /** Where such an element is hit does not matter. */
    private static boolean isControl(ElementRole role) {
        return switch (role) {
            case MENU, COMBO_BOX, LIST_ITEM, TREE_ITEM, TABLE_CELL, TEXT_FIELD -> true;
            default -> role.isPressed();
        };
    }

    private static boolean isInMenu(ElementRole role) {
        return role == ElementRole.MENU_ITEM || role == ElementRole.MENU || role.isItem();
    }

    private static long areaOf(Element element) {
        Rect bounds = requireNonNull(element.bounds());
        return (long) bounds.w() * bounds.h();
    }

    private static TreeQuery query(ElementScope scope) {
        return TreeQuery.of(scope).withOffscreen(true).limitedTo(ScopeArguments.WHOLE_TREE_NODES, TreeQuery.DEEPEST);
    }
}
