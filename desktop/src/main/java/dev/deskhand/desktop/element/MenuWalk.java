package dev.deskhand.desktop.element;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.failure.SendTracker;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.Elements.Verb;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.element.ElementActionResult.Way;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Opens one menu after another and chooses an item, as a person does. A walk that fails closes what it opened. */
public final class MenuWalk {
    /** A menu bar lies near the top of a tree, and a document below it may be slow to read. */
    private static final int BAR_DEPTH = 7;

    private static final int MENU_DEPTH = 10;

    private final ElementReader reader;
    private final List<String> path;
    private final SendTracker sent;
    private final Deadline deadline;

    /** One entry of each menu that is open, outermost first. */
    private final List<LiveElement> opened = new ArrayList<>();

    /** The menu button that the walk began at, if it did. */
    private String buttonId = "";

    public MenuWalk(ElementReader reader, List<String> path, Deadline deadline) {
        this(reader, path, new SendTracker(), deadline);
    }

    private MenuWalk(ElementReader reader, List<String> path, SendTracker sent, Deadline deadline) {
        this.reader = reader;
        this.path = path;
        this.sent = sent;
        this.deadline = deadline;
    }

    /** Chooses an item of a closed menu. False, with nothing sent, if it is in no menu bar's menus. */
    static boolean chooses(LiveElement item) {
        TreeQuery all = TreeQuery.of(item.program())
                .withOffscreen(true)
                .limitedTo(ScopeArguments.WHOLE_TREE_NODES, BAR_DEPTH + MENU_DEPTH)
                .withValues(Set.of(), 0);
        String id = item.element().id();
        for (Element top :
                MenuEntries.inBars(item.reader.read(all, item.deadline).root())) {
            List<String> names = namesDownTo(id, top);
            if (!names.isEmpty()) {
                var _ = new MenuWalk(item.reader, names, item.sent, item.deadline).from(top);
                return true;
            }
        }
        return false;
    }

    private static List<String> namesDownTo(String id, Element entry) {
        if (entry.id().equals(id)) {
            return List.of(entry.name());
        }
        return MenuEntries.of(entry).stream()
                .map(inner -> namesDownTo(id, inner))
                .filter(names -> !names.isEmpty())
                .findFirst()
                .map(names ->
                        Stream.concat(Stream.of(entry.name()), names.stream()).toList())
                .orElse(List.of());
    }

    /** The entry that the path begins with: in the menu bar of the scope's foremost window, or in a menu that is open. */
    public Element start(ElementScope scope) {
        var offered = new ArrayList<Element>();
        TreeQuery query = TreeQuery.of(scope).withValues(Set.of(), 0);
        for (int depth : List.of(BAR_DEPTH, query.maxDepth())) {
            Element root = reader.readWhenReady(query.limitedTo(query.maxNodes(), depth), deadline)
                    .root();
            Element window = OnlyMatch.windowInUse(root);
            offered.clear();
            offered.addAll(MenuEntries.open(root));
            offered.addAll(MenuEntries.inBars(window));
            root.children().stream()
                    .filter(top -> top.role() == ElementRole.MENU_BAR)
                    .forEach(bar -> offered.addAll(MenuEntries.of(bar)));
            Optional<Element> first = MenuEntries.named(offered, path.getFirst());
            if (first.isPresent()) {
                return first.get();
            }
        }
        throw offered.isEmpty()
                ? new Failure(
                        Code.ELEMENT_NOT_FOUND,
                        "the window shows no menu bar, and no menu is open",
                        "close any dialog, or give the ref of a menu button, or of an element for its context menu")
                : noSuchEntry(0, offered);
    }

    /** Walks on from the entry that the path begins with, and returns the item that it chose. */
    public ElementActionResult from(Element first) {
        return walking(() -> new LiveElement(reader, first.id(), sent, deadline));
    }

    /** The same for the menu of a menu button, or the context menu of any other element. */
    public ElementActionResult at(String ownerId) {
        return walking(() -> {
            var owner = new LiveElement(reader, ownerId, sent, deadline);
            Set<String> before = openIds(owner);
            ElementRole role = owner.element().role();
            boolean button =
                    role == ElementRole.BUTTON || role == ElementRole.SWITCH || MenuEntries.isEntry(owner.element());
            buttonId = button ? ownerId : "";
            new ElementInput(owner).click(button ? PointerPress.PLAIN : PointerPress.RIGHT);
            return entry(0, owner, before);
        });
    }

    private ElementActionResult walking(Supplier<LiveElement> first) {
        return sent.reporting(() -> {
            try {
                LiveElement entry = first.get();
                for (int level = 1; level < path.size(); level++) {
                    Set<String> before = open(entry);
                    entry = entry(level, entry, before);
                }
                return choose(entry);
            } catch (Failure failure) {
                deadline.checkCancelled();
                var _ = Failure.tolerating(this::close);
                throw failure;
            }
        });
    }

    /** Returns the ids of the entries that showed before, where the new ones can be told only by that. */
    private Set<String> open(LiveElement menu) {
        requireEnabled(menu);
        List<Element> inside = entriesUnder(menu, true);
        if (inside.stream().anyMatch(entry -> entry.is(ElementState.VISIBLE))) {
            return Set.of();
        }
        Set<String> before = inside.isEmpty() ? openIds(menu) : Set.of();
        var input = new ElementInput(menu);
        input.raiseWindow();
        if (menu.element().bounds() != null || !(menu.ask(Verb.EXPAND, "") || menu.ask(Verb.INVOKE, ""))) {
            input.click();
        }
        return before;
    }

    /** Waits for the menu that the owner was asked for, and finds the path's entry in it. */
    private LiveElement entry(int level, LiveElement owner, Set<String> before) {
        String name = path.get(level);
        List<Element> shown = awaitEntries(owner, before, name);
        Element found = MenuEntries.named(shown, name)
                .or(() -> MenuEntries.named(entriesUnder(owner, true), name))
                .orElseThrow(() -> noSuchEntry(level, shown));
        return owner.other(found);
    }

    private List<Element> awaitEntries(LiveElement owner, Set<String> before, String name) {
        var shown = new ArrayList<Element>();
        // A program may fill a menu after it has opened, so a missing entry is waited for.
        var _ = owner.soon(() -> {
            shown.clear();
            shown.addAll(MenuEntries.isEntry(owner.element()) ? entriesUnder(owner, false) : List.of());
            if (shown.isEmpty() && !hasHiddenEntries(owner)) {
                Element root = programOf(owner);
                Predicate<Element> fresh = entry -> !before.contains(entry.id());
                MenuEntries.open(root).stream().filter(fresh).forEach(shown::add);
                if (shown.isEmpty() && root.stream().anyMatch(this::isHeldButton)) {
                    MenuEntries.controls(root).stream().filter(fresh).forEach(shown::add);
                }
            }
            return !shown.isEmpty()
                    && (name.isEmpty() || MenuEntries.named(shown, name).isPresent());
        });
        if (shown.isEmpty()) {
            throw new Failure(
                    Code.NOT_ACTIONABLE,
                    owner.label() + " was pressed, and no menu opened",
                    "look at the program, which may have acted on the press");
        }
        opened.add(owner.other(shown.getFirst()));
        return shown;
    }

    private boolean hasHiddenEntries(LiveElement owner) {
        return owner.element().role() == ElementRole.MENU
                && !entriesUnder(owner, true).isEmpty();
    }

    private ElementActionResult choose(LiveElement item) {
        requireEnabled(item);
        Element before = item.element();
        if (before.role() == ElementRole.MENU
                || before.is(ElementState.EXPANDABLE)
                || !entriesUnder(item, true).isEmpty()) {
            throw Failure.invalid(
                    Texts.quote(before.name(), 60) + " is a menu, so nothing was chosen",
                    "add to path one of " + MenuEntries.listed(awaitEntries(item, open(item), "")));
        }
        Way way = press(item);
        boolean closed = item.goes();
        String state = before.is(ElementState.CHECKABLE) ? "it was " + before.checkedness() + " before" : "";
        if (!closed && item.element().checkedness().equals(before.checkedness())) {
            throw new Failure(
                    Code.EFFECT_UNKNOWN,
                    item.label() + " was pressed, but its menu stayed open",
                    "look at the program before repeating it");
        }
        return new ElementActionResult(before, way, true, state);
    }

    /** An item has no place if it is scrolled out of a long menu, or if the desktop tells no places. */
    private Way press(LiveElement item) {
        var input = new ElementInput(item);
        if (item.element().bounds() == null && item.ask(Verb.INVOKE, "")) {
            return Way.ACCESSIBILITY;
        } else if (item.element().bounds() == null
                && item.ask(Verb.SELECT, "")
                && item.comesTo(now -> now.is(ElementState.SELECTED))) {
            input.press("enter");
            return Way.KEYS;
        }
        input.click();
        return Way.POINTER;
    }

    /** One escape closes one menu in some toolkits and all in others, and one too many could close a dialog. */
    private boolean close() {
        for (LiveElement entry : opened.reversed()) {
            if (Failure.tolerating(() -> entry.refresh().is(ElementState.VISIBLE))
                    .orElse(false)) {
                new ElementInput(entry).press("escape");
                var _ = entry.goes();
            }
        }
        return true;
    }

    private List<Element> entriesUnder(LiveElement menu, boolean hiddenToo) {
        TreeQuery query = TreeQuery.of(new ElementScope.Under(menu.element().id()))
                .withOffscreen(hiddenToo)
                .withValues(Set.of(), 0);
        return MenuEntries.of(reader.read(query.limitedTo(query.maxNodes(), MENU_DEPTH), deadline)
                        .root())
                .stream()
                .filter(entry -> hiddenToo || entry.is(ElementState.VISIBLE))
                .toList();
    }

    /** A menu button stays down while its menu is open. */
    private boolean isHeldButton(Element element) {
        return element.id().equals(buttonId) && (element.is(ElementState.CHECKED) || element.is(ElementState.EXPANDED));
    }

    private Element programOf(LiveElement near) {
        return reader.read(TreeQuery.of(near.program()).withValues(Set.of(), 0), deadline)
                .root();
    }

    private Set<String> openIds(LiveElement near) {
        Element root = programOf(near);
        return Stream.concat(MenuEntries.open(root).stream(), MenuEntries.controls(root).stream())
                .map(Element::id)
                .collect(Collectors.toSet());
    }

    private void requireEnabled(LiveElement entry) {
        // Some programs bring their entries up to date just after the menu has opened.
        if (!entry.element().is(ElementState.ENABLED) && !entry.comesTo(now -> now.is(ElementState.ENABLED))) {
            throw new Failure(Code.NOT_ACTIONABLE, entry.label() + " is disabled", "do first whatever enables it");
        }
    }

    private Failure noSuchEntry(int level, List<Element> offered) {
        return new Failure(
                Code.ELEMENT_NOT_FOUND,
                (level == 0 ? "the menu" : Texts.quote(path.get(level - 1), 60)) + " has no entry "
                        + Texts.quote(path.get(level), 60),
                "choose among " + MenuEntries.listed(offered));
    }
}
