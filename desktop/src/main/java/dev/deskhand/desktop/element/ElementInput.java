package dev.deskhand.desktop.element;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.desktop.driver.Elements.Verb;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.InputAction;
import dev.deskhand.desktop.element.ElementActionResult.Way;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.keys.KeyChord;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.util.List;

/** Works an element with the real pointer and keyboard, after making sure that they will reach it. */
record ElementInput(LiveElement live) {
    void click() {
        click(PointerPress.PLAIN);
    }

    void click(PointerPress press) {
        clickAt(point(), press);
    }

    /** After a pop-up has closed, GTK 4 drops a press unless it has seen the pointer move within the window first. */
    private void clickAt(Point point, PointerPress press) {
        Point beside = point.plus(new Point(new PressPoint(live).bounds().x() < point.x() ? -1 : 0, 0));
        live.desktop().perform(new InputAction(new Gesture.Move(beside), null, null), live.deadline);
        send(press.at(point));
    }

    /** Brings the element into view, and gives a point at which nothing covers it. */
    private Point point() {
        raiseWindow();
        var place = new PressPoint(live);
        var _ = place.reveal();
        return place.find();
    }

    /** Presses it as a person would: by the pointer, through the menus that hide it, or by a key if it has no place. */
    Way activate() {
        Element element = live.element();
        if (MenuEntries.isEntry(element) && !element.is(ElementState.VISIBLE) && MenuWalk.chooses(live)) {
            return Way.POINTER;
        }
        raiseWindow();
        var place = new PressPoint(live);
        if (!place.reveal() && activateByKey()) {
            return Way.KEYS;
        }
        clickAt(place.find(), PointerPress.PLAIN);
        return Way.POINTER;
    }

    /**
     * Gives a control the focus and presses its key. False, with no key sent, if it cannot take the focus or stays hidden:
     * GTK 3 gives the focus to a hidden control, and then drops its keys.
     */
    boolean activateByKey() {
        Element element = live.element();
        if (!element.role().isPressed() || MenuEntries.isEntry(element) || !live.offers(Verb.FOCUS)) {
            return false;
        }
        raiseWindow();
        if (!(live.refresh().is(ElementState.FOCUSED) || live.ask(Verb.FOCUS, ""))
                || !hasKeyboard()
                || !live.comesTo(now -> now.is(ElementState.VISIBLE))) {
            return false;
        }
        press(element.role() == ElementRole.LINK ? "enter" : "space");
        return true;
    }

    /** Replaces a field's text. No key is sent until the field itself says that it has the focus. */
    void retype(String text) {
        Element field = live.element();
        boolean breaksLines = text.indexOf('\n') >= 0 || text.indexOf('\r') >= 0;
        if (text.indexOf('\t') >= 0
                || (breaksLines && field.stream().noneMatch(part -> part.role() == ElementRole.TEXT_AREA))) {
            throw Failure.invalid(
                    live.label() + " can only be filled by keys, where a tab or a line break would leave or submit it",
                    "remove them from text, or paste it with computer_clipboard");
        }
        var typing = text.isEmpty() ? new Gesture.Press(KeyChord.parse(List.of("backspace"))) : new Gesture.Type(text);
        live.desktop().input().validate(typing, live.deadline);
        focus();
        press(commandKey(), "a");
        send(typing);
    }

    /** Fails unless keys will reach the element from now on. */
    void focus() {
        raiseWindow();
        if (!live.refresh().is(ElementState.FOCUSED) && !live.ask(Verb.FOCUS, "")) {
            click();
        }
        if (!hasKeyboard()) {
            throw new Failure(
                    Code.FOCUS_REFUSED,
                    live.label() + " did not take the focus, so nothing was typed",
                    "click it and use computer_type");
        }
    }

    void raiseWindow() {
        Long window = live.tree().window();
        if (window != null) {
            live.desktop().windows().focus(window, live.deadline);
        }
    }

    /** The key that is held for shortcuts, and to add to a selection. */
    String commandKey() {
        return live.desktop().describe().platform().equals("darwin") ? "meta" : "ctrl";
    }

    void press(String... chord) {
        send(new Gesture.Press(KeyChord.parse(List.of(chord))));
    }

    void send(Gesture gesture) {
        live.sent.send(() ->
                live.desktop().perform(new InputAction(gesture, live.tree().window(), null), live.deadline));
    }

    boolean programHasKeyboard() {
        return live.desktop().windows().list(live.deadline).windows().stream()
                .anyMatch(window -> window.focused() && live.isIn(window));
    }

    private boolean hasKeyboard() {
        return live.comesTo(now -> now.is(ElementState.FOCUSED)) && programHasKeyboard();
    }
}
