package dev.deskhand.desktop.element;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Spelling;
import dev.deskhand.core.text.Texts;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.Elements.Verb;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.element.ElementActionResult.Way;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Chooses an option of a combo box or a list by its name: by asking where that works, and else by opening and picking. */
final class OptionPicker {
    private static final int MOST_LISTED = 20;
    private static final int MOST_TICKS = 100;

    private static final Duration SCROLL_SIGN = Duration.ofMillis(100);

    private final LiveElement box;
    private final String name;
    private final ElementActor.Fallback fallback;
    private final ActionReadBack readBack;

    /** The options that were on screen before the box was opened, and so are not its own. */
    private Set<String> foreign = Set.of();

    OptionPicker(LiveElement box, String name, ElementActor.Fallback fallback) {
        this.box = box;
        this.name = name;
        this.fallback = fallback;
        readBack = new ActionReadBack(box, ElementAction.SET_VALUE);
    }

    /** Chooses an element through the closed combo box that holds it. Nothing if none does. */
    static Optional<ElementActionResult> asOption(LiveElement option, ElementActor.Fallback fallback) {
        if (!isOption(option.element())) {
            return Optional.empty();
        }
        return option.ancestors(true).stream()
                .filter(above -> above.role() == ElementRole.COMBO_BOX)
                .findFirst()
                .map(box -> new OptionPicker(option.other(box), textOf(option.element()), fallback)
                        .pick()
                        .of(option.shown()));
    }

    ElementActionResult pick() {
        List<Element> own = ownOptions(true);
        if (box.element().role() == ElementRole.LIST) {
            Element item = named(own).orElseThrow(() -> noSuchOption(own));
            var actor = new ElementActor(box.reader, item.id(), ElementAction.SELECT, fallback, box.deadline);
            return box.sent
                    .send(() -> actor.perform(""), done -> done.way() != Way.NONE)
                    .of(box.shown());
        } else if (shows(box.element(), name)) {
            return readBack.verified(Way.NONE, "that option was chosen already");
        }
        Optional<Element> known = named(own);
        if (known.isPresent() && box.other(known.get()).ask(Verb.SELECT, "")) {
            String text = textOf(known.get());
            if (box.comesTo(
                    now -> shows(now, text) || box.other(known.get()).element().is(ElementState.SELECTED))) {
                return readBack.verified(Way.ACCESSIBILITY, "that option is chosen");
            }
        }
        if (fallback == ElementActor.Fallback.FORBIDDEN) {
            throw own.isEmpty() || known.isPresent()
                    ? new Failure(
                            Code.NOT_SUPPORTED,
                            box.label() + " cannot be asked to choose an option",
                            "use the pointer on it")
                    : noSuchOption(own);
        }
        return openAndPick();
    }

    private ElementActionResult openAndPick() {
        boolean tellsChoice = box.element().value() != null
                || ownOptions(true).stream().anyMatch(option -> shows(box.element(), textOf(option)));
        List<Element> shown = open();
        Element found;
        LiveElement option;
        try {
            found = bringIntoView(shown);
            option = box.other(found);
            if (!option.element().is(ElementState.ENABLED)) {
                throw new Failure(
                        Code.NOT_ACTIONABLE, "that option of " + box.label() + " is disabled", "choose another");
            }
        } catch (Failure failure) {
            box.deadline.checkCancelled();
            close();
            throw failure;
        }
        String text = textOf(found);
        var input = new ElementInput(option);
        Way way = option.element().bounds() == null ? Way.KEYS : Way.POINTER;
        if (way == Way.KEYS) {
            input.press("enter");
        } else {
            input.click();
        }
        if (!box.soon(() -> Failure.tolerating(Set.of(Code.STALE_REF), this::shownOptions)
                .orElse(List.of())
                .isEmpty())) {
            close();
        }
        box.awaitProgram();
        if (tellsChoice) {
            return readBack.verify(
                    way, now -> shows(now, text), () -> "that option is chosen", () -> "shows another option");
        }
        return Failure.tolerating(Set.of(Code.STALE_REF, Code.FOCUS_REFUSED), () -> byReopening(way, text))
                .orElseGet(() -> readBack.unverified(way, "the option was picked, and the box cannot be read back"));
    }

    /** A box that does not tell its choice marks it in its list. */
    private ElementActionResult byReopening(Way way, String text) {
        if (shows(box.refresh(), text)) {
            return readBack.verified(way, "that option is chosen");
        } else if (!new ElementInput(box).programHasKeyboard()) {
            return readBack.unverified(way, "the option was picked, and another window has the focus now");
        }
        List<String> marked = open().stream()
                .filter(option -> option.is(ElementState.SELECTED))
                .map(OptionPicker::textOf)
                .toList();
        close();
        if (!marked.isEmpty() && !marked.contains(text)) {
            throw readBack.refuted("shows another option");
        }
        return marked.isEmpty()
                ? readBack.unverified(way, "the option was picked, and the box does not tell its choice")
                : readBack.verified(way, "that option is chosen");
    }

    private List<Element> open() {
        if (ownOptions(false).isEmpty()) {
            var input = new ElementInput(box);
            input.raiseWindow();
            boolean placed = new PressPoint(box).reveal();
            foreign = programsOptions().stream().map(Element::id).collect(Collectors.toSet());
            if (placed || !box.ask(Verb.EXPAND, "")) {
                input.click();
            }
            box.awaitProgram();
        }
        var shown = new ArrayList<Element>();
        if (!box.soon(() -> shown.addAll(shownOptions()))) {
            if (box.desktop().windows().grab(box.deadline).isPresent()) {
                new ElementInput(box).press("escape");
            }
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    box.label() + " exposes no options, open or closed",
                    "open it with action click, then give the option as computer_click's text");
        }
        return shown;
    }

    private void close() {
        if (!Failure.tolerating(this::shownOptions).orElse(List.of()).isEmpty()) {
            new ElementInput(box).press("escape");
            var _ = box.soon(() -> shownOptions().isEmpty());
        }
    }

    /** The option with a place on the screen; or, where it has none, highlighted. */
    private Element bringIntoView(List<Element> shown) {
        Optional<Element> known = named(shown).or(() -> named(inList(shown)));
        if (known.isPresent()) {
            LiveElement option = box.other(known.get());
            if (new PressPoint(option).reveal()
                    || (option.ask(Verb.SELECT, "") && option.comesTo(now -> now.is(ElementState.SELECTED)))) {
                return known.get();
            }
        }
        return scrollTo(shown);
    }

    /** All the options of the list in which these show. */
    private List<Element> inList(List<Element> shown) {
        String first = shown.getFirst().id();
        return onScreen(box.program()).stream()
                .filter(holder -> !isOption(holder)
                        && holder.children().stream()
                                .anyMatch(child -> child.id().equals(first)))
                .findFirst()
                .map(list -> optionsUnder(list.id(), true))
                .orElse(List.of());
    }

    /** A list may make its rows only as they come into view. */
    private Element scrollTo(List<Element> atFirst) {
        var seen = new LinkedHashMap<String, Element>();
        List<Element> shown = atFirst;
        for (Gesture.Direction direction : List.of(Gesture.Direction.DOWN, Gesture.Direction.UP)) {
            List<String> before = List.of();
            while (!shown.isEmpty()
                    && !shown.stream().map(OptionPicker::textOf).toList().equals(before)) {
                Optional<Element> found = named(shown);
                Element middle = shown.get(shown.size() / 2);
                if (found.isPresent()) {
                    return found.get();
                } else if (middle.bounds() == null) {
                    break;
                }
                shown.forEach(option -> seen.put(textOf(option), option));
                before = shown.stream().map(OptionPicker::textOf).toList();
                LiveElement under = box.other(middle);
                new ElementInput(under)
                        .send(new Gesture.Scroll(
                                middle.bounds().center(), direction, Math.clamp(shown.size() / 4, 1, MOST_TICKS)));
                new SettleWait(box.desktop(), box.deadline).await(SCROLL_SIGN, box.deadline);
                shown = shownOptions();
            }
        }
        List<Element> all = ownOptions(true);
        throw noSuchOption(all.isEmpty() ? List.copyOf(seen.values()) : all);
    }

    /** Those in the box, or else those that have appeared in a pop-up elsewhere in the program's tree. */
    private List<Element> shownOptions() {
        List<Element> own = ownOptions(false);
        return !own.isEmpty()
                ? own
                : programsOptions().stream()
                        .filter(option -> !foreign.contains(option.id()))
                        .toList();
    }

    private List<Element> programsOptions() {
        Element root = onScreen(box.program());
        // What a pick changes in the box's own window is no pop-up.
        Stream<Element> popUps = root.children().stream()
                .flatMap(top -> top.name().isEmpty()
                        ? Stream.of(top)
                        : top.stream()
                                .filter(part ->
                                        part.role() == ElementRole.MENU || part.role() == ElementRole.COMBO_BOX));
        return popUps.flatMap(popUp -> optionsIn(popUp).stream())
                .filter(this::isShown)
                .distinct()
                .toList();
    }

    private Element onScreen(ElementScope scope) {
        return box.reader
                .read(TreeQuery.of(scope).withValues(Set.of(), 0), box.deadline)
                .root();
    }

    private List<Element> ownOptions(boolean hiddenToo) {
        return optionsUnder(box.element().id(), hiddenToo);
    }

    private List<Element> optionsUnder(String id, boolean hiddenToo) {
        TreeQuery inside = TreeQuery.of(new ElementScope.Under(id))
                .withOffscreen(hiddenToo)
                .withValues(Set.of(), 0);
        return optionsIn(box.reader.read(inside, box.deadline).root()).stream()
                .filter(option -> hiddenToo || isShown(option))
                .toList();
    }

    /** A browser calls the chosen option of a closed box shown, in no place. */
    private boolean isShown(Element option) {
        return option.is(ElementState.VISIBLE) && (option.bounds() != null || isUnplaced());
    }

    /** Some desktops tell no places at all. */
    private boolean isUnplaced() {
        return box.element().is(ElementState.VISIBLE) && box.element().bounds() == null;
    }

    private static List<Element> optionsIn(Element holder) {
        return holder.children().stream()
                .flatMap(child -> isOption(child) ? Stream.of(child) : optionsIn(child).stream())
                .filter(option -> !textOf(option).isEmpty())
                .toList();
    }

    private static boolean isOption(Element element) {
        return element.role() == ElementRole.MENU_ITEM || element.role().isItem();
    }

    private static String textOf(Element option) {
        return option.stream()
                .map(Element::name)
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("");
    }

    /** The choice is a box's value, its name or a label on it, as its toolkit sees fit. */
    private static boolean shows(Element box, String text) {
        if (box.value() != null) {
            return box.value().equals(text);
        }
        return box.name().equals(text)
                || box.children().stream()
                        .filter(part -> part.role().isPressed() && !isOption(part))
                        .flatMap(Element::stream)
                        .anyMatch(part -> part.role() == ElementRole.STATIC_TEXT
                                && part.is(ElementState.VISIBLE)
                                && part.name().equals(text));
    }

    private Optional<Element> named(List<Element> options) {
        List<Element> exact =
                options.stream().filter(option -> textOf(option).equals(name)).toList();
        List<Element> fitting = !exact.isEmpty()
                ? exact
                : options.stream()
                        .filter(option -> textOf(option).equalsIgnoreCase(name.strip()))
                        .toList();
        if (fitting.size() > 1) {
            throw new Failure(
                    Code.AMBIGUOUS_TARGET,
                    box.label() + " has " + fitting.size() + " options of that name",
                    "open it with action click, and click one by its ref");
        }
        return fitting.stream().findFirst();
    }

    private Failure noSuchOption(List<Element> options) {
        List<String> names = options.stream().map(OptionPicker::textOf).toList();
        String listed = Stream.concat(
                        Spelling.nearest(name, names).filter(_ -> names.size() > MOST_LISTED).stream(), names.stream())
                .distinct()
                .limit(MOST_LISTED)
                .map(text -> Texts.quote(text, 60))
                .collect(Collectors.joining(", "));
        return new Failure(
                Code.ELEMENT_NOT_FOUND,
                box.label() + " has 0 options of that name",
                "choose among " + listed + (names.size() > MOST_LISTED ? " and more" : ""));
    }
}
