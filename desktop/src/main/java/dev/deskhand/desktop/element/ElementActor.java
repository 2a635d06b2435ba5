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
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Does one action to one element, once, and reads the effect back where there is a state to read. The caller holds the
 * desktop's turn for input.
 */
public final class ElementActor {
    /** The most characters that {@link ElementAction#SET_VALUE} takes. */
    public static final int MOST_TEXT = 16_384;

    private static final Set<ElementAction> PRESSING =
            Set.of(ElementAction.INVOKE, ElementAction.TOGGLE, ElementAction.SELECT);

    /** Whether the pointer and keys may stand in for an action that an element lacks. */
    public enum Fallback {
        ALLOWED,
        /** But for the one key that presses a focused control. */
        FORBIDDEN
    }

    private final LiveElement live;
    private final ElementInput input;
    private final ElementAction action;
    private final Fallback fallback;

    /** Reads the element, and fails if it is gone or cannot take the action. Nothing is sent yet. */
    public ElementActor(ElementReader reader, String id, ElementAction action, Fallback fallback, Deadline deadline) {
        this.live = new LiveElement(reader, id, deadline);
        this.input = new ElementInput(live);
        this.action = action;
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
        return live.sent.reporting(() -> unverified(byHand(Way.POINTER, () -> input.click(press)), ""));
    }

    /** Selects it and keeps what is selected already. */
    public ElementActionResult addToSelection() {
        if (isChosen(live.element())) {
            return verified(Way.NONE, "it was selected already");
        }
        var adding = new PointerPress(Gesture.Button.LEFT, 1, KeyChord.modifiers(List.of(input.commandKey())));
        return live.sent.reporting(() -> verify(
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
        return live.sent.reporting(() -> unverified(live.ask(verb, text) ? Way.ACCESSIBILITY : withoutPointer(), ""));
    }

    /** Some systems answer only when a modal dialog that the action opened has closed again. */
    private ElementActionResult invoke() {
        var opening = new OpenedWindowWait(live.reader, live.deadline);
        try {
            return unverified(askOrClick(Verb.INVOKE), "");
        } catch (Failure failure) {
            Window dialog = Optional.of(failure)
                    .filter(_ -> failure.code() == Code.EFFECT_UNKNOWN)
                    .flatMap(_ -> opening.now())
                    .filter(window -> window.pid() == live.tree().pid())
                    .orElseThrow(() -> failure);
            return verified(Way.ACCESSIBILITY, "it opened window " + dialog.id());
        }
    }

    /** An item that is selected may be so among others, so it is selected again. */
    private ElementActionResult select() {
        Element element = live.element();
        if (element.role().isPressed() || element.is(ElementState.CHECKABLE)) {
            return reach(Verb.SELECT, "selected", ElementActor::isChosen);
        }
        return verify(
                askOrClick(Verb.SELECT), ElementActor::isChosen, () -> "it is now selected", () -> "is not selected");
    }

    private ElementActionResult toggle() {
        Element before = live.element();
        if (before.is(ElementState.EXPANDABLE) && !before.is(ElementState.CHECKABLE)) {
            boolean open = before.is(ElementState.EXPANDED);
            return reach(Verb.EXPAND, open ? "collapsed" : "expanded", now -> now.is(ElementState.EXPANDED) != open);
        }
        String was = before.checkedness();
        return verify(
                askOrClick(Verb.TOGGLE),
                now -> !now.checkedness().equals(was),
                () -> "it is now " + live.element().checkedness(),
                () -> "is still " + was);
    }

    private ElementActionResult expand() {
        return live.element().is(ElementState.EXPANDABLE)
                ? reach(Verb.EXPAND, "expanded", now -> now.is(ElementState.EXPANDED))
                : unverified(askOrClick(Verb.EXPAND), "it does not tell whether it is open");
    }

    private ElementActionResult focus() {
        if (fallback == Fallback.ALLOWED) {
            input.raiseWindow();
        }
        Predicate<Element> focused =
                now -> now.is(ElementState.FOCUSED) || (now.role().isWindow() && now.is(ElementState.ACTIVE));
        if (focused.test(live.refresh())) {
            return verified(Way.NONE, "it has the focus");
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
        return verify(way, focused, () -> "it has the focus", () -> "does not have the focus");
    }

    private ElementActionResult setValue(String text) {
        Element element = live.element();
        if (element.is(ElementState.CHECKABLE)) {
            boolean on = ElementValues.isOn(text);
            return reach(
                    Verb.TOGGLE,
                    on ? "checked" : "unchecked",
                    now -> !now.is(ElementState.MIXED) && now.is(ElementState.CHECKED) == on);
        } else if (element.role() == ElementRole.COMBO_BOX && !element.is(ElementState.EDITABLE)) {
            var option = new ElementActor(
                    live.reader, ElementValues.option(live, text).id(), ElementAction.SELECT, fallback, live.deadline);
            ElementActionResult chosen = live.sent.send(() -> option.perform(""), done -> done.way() != Way.NONE);
            return chosen.verified()
                    ? verified(chosen.way(), "that option is chosen")
                    : unverified(chosen.way(), chosen.remark());
        }
        Way way = Way.ACCESSIBILITY;
        if (!live.ask(Verb.SET_VALUE, text)) {
            if (!element.role().isTextInput() && !element.is(ElementState.EDITABLE)) {
                throw new Failure(
                        Code.NOT_SUPPORTED,
                        label() + " takes no value directly",
                        "focus it and use computer_key, or use computer_drag");
            }
            way = byHand(Way.KEYS, () -> input.retype(text));
        }
        ElementActionResult outcome = verify(
                way,
                now -> ElementValues.holds(now, text) || !ElementValues.isReadable(now),
                () -> "it holds the value",
                () -> ElementValues.difference(live.element(), text));
        if (outcome.verified() && !ElementValues.isReadable(live.element())) {
            return unverified(way, "its text cannot be read back");
        } else if (outcome.verified() && live.element().is(ElementState.PASSWORD)) {
            return unverified(way, "its text is masked, and of the right length");
        }
        return outcome;
    }

    /** Brings the element into a state, sending nothing if it is in it already. */
    private ElementActionResult reach(Verb verb, String state, Predicate<Element> reached) {
        if (reached.test(live.element())) {
            return verified(Way.NONE, "it was " + state + " already");
        }
        return verify(askOrClick(verb), reached, () -> "it is now " + state, () -> "is not " + state);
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
        } else if (!input.activateByKey()) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    label() + " cannot be pressed without the pointer: it takes no focus, and has no " + action
                            + " action, or one on which its program could hang",
                    "click it by its coordinates, after opening any menu that holds it");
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

    private ElementActionResult verify(
            Way way, Predicate<Element> done, Supplier<String> success, Supplier<String> otherwise) {
        try {
            if (live.comesTo(done)) {
                return verified(way, success.get());
            }
        } catch (Failure failure) {
            if (failure.code() == Code.STALE_REF) {
                return unverified(way, "it was gone before its state could be read back");
            }
            throw new Failure(
                    Code.EFFECT_UNKNOWN,
                    action + " was sent to " + label() + ", and reading it back failed: " + failure.reason(),
                    "look at it before repeating the action");
        }
        throw new Failure(
                        Code.NOT_ACTIONABLE,
                        action + " was sent, but " + label() + " " + otherwise.get(),
                        "look at it before trying another way")
                .with("verified", false);
    }

    private ElementActionResult verified(Way way, String remark) {
        return new ElementActionResult(live.shown(), way, true, remark);
    }

    private ElementActionResult unverified(Way way, String remark) {
        return new ElementActionResult(live.shown(), way, false, remark);
    }

    private static boolean isChosen(Element element) {
        return (element.is(ElementState.CHECKABLE) && !element.role().isItem())
                ? element.is(ElementState.CHECKED)
                : element.is(ElementState.SELECTED);
    }
}
