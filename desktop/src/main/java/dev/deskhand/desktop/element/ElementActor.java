package dev.deskhand.desktop.element;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.Elements.Verb;
import dev.deskhand.desktop.element.ElementActionResult.Way;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Does one action to one element, once, and reads the effect back where there is a state to read. The caller holds the
 * desktop's turn for input.
 */
public final class ElementActor {
    /** The most characters that {@link ElementAction#SET_VALUE} takes. */
    public static final int MOST_TEXT = 16_384;

    /** Whether the pointer and keys may stand in for an action that an element lacks. */
    public enum Fallback {
        ALLOWED,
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
        long pid = live.tree().pid();
        return pid == 0 ? new ElementScope.Foreground() : new ElementScope.AppWithPid(pid);
    }

    /** {@code text} is for {@link ElementAction#SET_VALUE} alone. */
    public ElementActionResult perform(String text) {
        return live.sent.reporting(() -> switch (action) {
            case INVOKE -> unverified(askOrClick(Verb.INVOKE), "");
            case CLICK -> unverified(byHand(Way.POINTER, input::click), "");
            case TOGGLE -> toggle();
            case SELECT -> reach(Verb.SELECT, "selected", ElementActor::isChosen);
            case EXPAND -> expand();
            case FOCUS -> focus();
            case SET_VALUE -> setValue(text);
        });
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
        };
        if (!live.sent.reporting(() -> live.ask(verb, text))) {
            throw lacksAction("try another action, or use coordinates").withSent(Failure.Sent.NOTHING);
        }
        return unverified(Way.ACCESSIBILITY, "");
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
        return live.ask(verb, "") ? Way.ACCESSIBILITY : byHand(Way.POINTER, input::click);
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
