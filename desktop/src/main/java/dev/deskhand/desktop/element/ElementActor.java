package dev.deskhand.desktop.element;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.Elements.Verb;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.element.ElementActionResult.Way;
import dev.deskhand.ui.keys.KeyChord;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementState;
import dev.deskhand.ui.tree.TableRows;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Does one action to one element, once, and reads the effect back where there is a state to read. The caller holds the
 * desktop's turn for input.
 */
public final class ElementActor {
    /** The most characters that {@link ElementAction#SET_VALUE} takes. */
    public static final int MOST_TEXT = 16_384;

    private static final Set<ElementAction> PRESSING =
            Set.of(ElementAction.INVOKE, ElementAction.TOGGLE, ElementAction.SELECT);

    private static final Set<Code> NO_KEYS = Set.of(Code.NOT_SUPPORTED, Code.UNSUPPORTED_SESSION);

    /** Whether the pointer and keys may stand in for an action that an element lacks. */
    public enum Fallback {
        ALLOWED,
        /** But for the one key that presses a focused control. */
        FORBIDDEN
    }

    private final LiveElement live;
    private final ElementInput input;
    private final ElementAction action;
    private final ActionReadBack readBack;
    private final Fallback fallback;

    /** Reads the element, and fails if it is gone or cannot take the action. Nothing is sent yet. */
    public ElementActor(ElementReader reader, String id, ElementAction action, Fallback fallback, Deadline deadline) {
        this.live = new LiveElement(reader, id, deadline);
        this.input = new ElementInput(live);
        this.action = action;
        this.readBack = new ActionReadBack(live, action);
        this.fallback = fallback;
        ActionPreconditions.require(live, action);
    }

    /** The element's ref, role and name. */
    public String label() {
        return live.label();
    }

    /** The program that the element belongs to; the focused one if that is unknown. */
    public ElementScope program() {
        return live.program();
    }

    /** {@code text} is for {@link ElementAction#SET_VALUE} alone. */
    public ElementActionResult perform(String text) {
        return live.sent.reporting(() -> switch (action) {
            case INVOKE -> invoke();
            case CLICK -> click(PointerPress.PLAIN);
            case TOGGLE -> toggle();
            case SELECT -> select();
            case EXPAND -> expand();
            case FOCUS -> focus();
            case SET_VALUE -> setValue(text);
            case MENU, SELECT_TEXT -> throw new IllegalStateException(action + " works more than one element");
        });
    }

    public ElementActionResult click(PointerPress press) {
        return live.sent.reporting(() -> readBack.unverified(byHand(Way.POINTER, () -> input.click(press)), ""));
    }

    /** Selects it and keeps what is selected already. */
    public ElementActionResult addToSelection() {
        if (isChosen(live.element())) {
            return readBack.verified(Way.NONE, "it was selected already");
        }
        var adding = new PointerPress(Gesture.Button.LEFT, 1, KeyChord.modifiers(List.of(input.commandKey())));
        return live.sent.reporting(() -> readBack.verify(
                byHand(Way.POINTER, () -> input.click(adding)),
                ElementActor::isChosen,
                () -> "it is now selected",
                () -> "is not selected"));
    }

    /** Sends the element's own action of that name, whatever state it is in, and does not look at the effect. */
    public ElementActionResult dispatch(String text) {
        Verb verb = switch (action) {
            case INVOKE, CLICK -> Verb.INVOKE;
            case TOGGLE -> Verb.TOGGLE;
            case SELECT -> Verb.SELECT;
            case EXPAND -> Verb.EXPAND;
            case FOCUS -> Verb.FOCUS;
            case SET_VALUE -> Verb.SET_VALUE;
            case MENU, SELECT_TEXT -> throw new IllegalStateException(action + " works more than one element");
        };
        return live.sent.reporting(
                () -> readBack.unverified(live.ask(verb, text) ? Way.ACCESSIBILITY : withoutPointer(), ""));
    }

    /** Some systems answer only when a modal dialog that the action opened has closed again. */
    private ElementActionResult invoke() {
        var opening = new OpenedWindowWait(live.reader, live.deadline);
        try {
            return readBack.unverified(askOrClick(Verb.INVOKE), "");
        } catch (Failure failure) {
            Window dialog = Optional.of(failure)
                    .filter(_ -> failure.code() == Code.EFFECT_UNKNOWN)
                    .flatMap(_ -> opening.now())
                    .filter(window -> window.pid() == live.tree().pid()
                            || window.app().equals(live.tree().app()))
                    .orElseThrow(() -> failure);
            return readBack.verified(Way.ACCESSIBILITY, "it opened window " + dialog.id());
        }
    }

    /** An item that is selected may be so among others, so it is selected again. */
    private ElementActionResult select() {
        Element element = live.element();
        if (TableRows.placeOf(element).isPresent() && element.children().isEmpty() && fallback == Fallback.ALLOWED) {
            return SheetNavigation.to(live).select().of(element);
        } else if (!element.is(ElementState.VISIBLE) || element.bounds() == null) {
            Optional<ElementActionResult> picked = OptionPicker.asOption(live, fallback);
            if (picked.isPresent()) {
                return picked.get();
            }
        }
        if (element.role().isPressed() || element.is(ElementState.CHECKABLE)) {
            return reach(Verb.SELECT, "selected", ElementActor::isChosen);
        }
        return readBack.verify(
                askOrClick(Verb.SELECT), ElementActor::isChosen, () -> "it is now selected", () -> "is not selected");
    }

    private ElementActionResult toggle() {
        Element before = live.element();
        if (before.is(ElementState.EXPANDABLE) && !before.is(ElementState.CHECKABLE)) {
            boolean open = before.is(ElementState.EXPANDED);
            return reach(Verb.EXPAND, open ? "collapsed" : "expanded", now -> now.is(ElementState.EXPANDED) != open);
        }
        String was = before.checkedness();
        return readBack.verify(
                askOrClick(Verb.TOGGLE),
                now -> !now.checkedness().equals(was),
                () -> "it is now " + live.element().checkedness(),
                () -> "is still " + was);
    }

    private ElementActionResult expand() {
        return live.element().is(ElementState.EXPANDABLE)
                ? reach(Verb.EXPAND, "expanded", now -> now.is(ElementState.EXPANDED))
                : readBack.unverified(askOrClick(Verb.EXPAND), "it does not tell whether it is open");
    }

    private ElementActionResult focus() {
        if (fallback == Fallback.ALLOWED) {
            input.raiseWindow();
        }
        Predicate<Element> focused =
                now -> now.is(ElementState.FOCUSED) || (now.role().isWindow() && now.is(ElementState.ACTIVE));
        if (focused.test(live.refresh())) {
            return readBack.verified(Way.NONE, "it has the focus");
        }
        Way way = Way.ACCESSIBILITY;
        if (!live.ask(Verb.FOCUS, "")) {
            if (!live.element().role().isTextInput()) {
                throw new Failure(
                        Code.NOT_SUPPORTED,
                        label() + " cannot be asked to take the focus, and a click would press it",
                        "reach it with computer_key tab, or use action click");
            }
            way = byHand(Way.POINTER, input::click);
        }
        return readBack.verify(way, focused, () -> "it has the focus", () -> "does not have the focus");
    }

    private ElementActionResult setValue(String text) {
        Element element = live.element();
        if (element.is(ElementState.CHECKABLE)) {
            boolean on = ElementValues.isOn(text);
            return reach(
                    Verb.TOGGLE,
                    on ? "checked" : "unchecked",
                    now -> !now.is(ElementState.MIXED) && now.is(ElementState.CHECKED) == on);
        }
        return new ElementValueSetter(live, fallback).set(text);
    }

    /** Brings the element into a state, sending nothing if it is in it already. */
    private ElementActionResult reach(Verb verb, String state, Predicate<Element> reached) {
        if (reached.test(live.element())) {
            return readBack.verified(Way.NONE, "it was " + state + " already");
        }
        return readBack.verify(askOrClick(verb), reached, () -> "it is now " + state, () -> "is not " + state);
    }

    private Way askOrClick(Verb verb) {
        if (live.ask(verb, "")) {
            return Way.ACCESSIBILITY;
        }
        return fallback == Fallback.FORBIDDEN ? withoutPointer() : input.activate();
    }

    /** No GTK 3 control can safely be asked to press itself, so its key is the one way that leaves the pointer alone. */
    private Way withoutPointer() {
        if (!PRESSING.contains(action)) {
            throw lacksAction("try another action, or use coordinates");
        } else if (!live.element().is(ElementState.VISIBLE)) {
            var _ = new PressPoint(live).reveal();
        }
        if (!Failure.tolerating(NO_KEYS, input::activateByKey).orElse(false)) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    label() + " cannot be pressed without the pointer: no key can reach it, and it has no " + action
                            + " action, or one on which its program could hang",
                    "click it by its coordinates, after opening any menu that holds it, or ask the user to press it");
        }
        return Way.KEYS;
    }

    private Way byHand(Way way, Runnable work) {
        if (fallback == Fallback.FORBIDDEN) {
            throw lacksAction("use the " + (way == Way.KEYS ? "keyboard" : "pointer") + " on it");
        }
        work.run();
        return way;
    }

    private Failure lacksAction(String nextStep) {
        return new Failure(Code.NOT_SUPPORTED, label() + " has no " + action + " action of its own", nextStep);
    }

    private static boolean isChosen(Element element) {
        return (element.is(ElementState.CHECKABLE) && !element.role().isItem())
                ? element.is(ElementState.CHECKED)
                : element.is(ElementState.SELECTED);
    }
}
