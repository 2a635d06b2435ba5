package dev.deskhand.desktop.element;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Elements.Verb;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.InputAction;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.Windows;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.keys.KeyChord;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Works an element with the real pointer and keyboard, after making sure that they will reach it. */
record ElementInput(LiveElement live) {
    void click() {
        Point point = reachablePoint();
        send(new Gesture.Click(point, Gesture.Button.LEFT, 1, List.of()));
    }

    /** Replaces a field's text. No key is sent until the field itself says that it has the focus. */
    void retype(String text) {
        Element field = live.element();
        boolean breaksLines = text.indexOf('\n') >= 0 || text.indexOf('\r') >= 0;
        if (text.indexOf('\t') >= 0 || (breaksLines && field.role() != ElementRole.TEXT_AREA)) {
            throw Failure.invalid(
                    live.label() + " can only be filled by keys, where a tab or a line break would leave or submit it",
                    "remove them from text, or paste it with computer_clipboard");
        }
        Desktop desktop = live.desktop();
        var typing = text.isEmpty() ? new Gesture.Press(KeyChord.parse(List.of("backspace"))) : new Gesture.Type(text);
        desktop.input().validate(typing, live.deadline);
        raiseWindow();
        if (!live.refresh().is(ElementState.FOCUSED) && !live.ask(Verb.FOCUS, "")) {
            click();
        }
        if (!live.comesTo(now -> now.is(ElementState.FOCUSED)) || !programHasKeyboard()) {
            throw new Failure(
                    Code.FOCUS_REFUSED,
                    live.label() + " did not take the focus, so nothing was typed",
                    "click it and use computer_type");
        }
        send(new Gesture.Press(
                KeyChord.parse(List.of(desktop.describe().platform().equals("darwin") ? "meta" : "ctrl", "a"))));
        send(typing);
    }

    void raiseWindow() {
        Long window = live.tree().window();
        if (window != null) {
            live.desktop().windows().focus(window, live.deadline);
        }
    }

    private boolean programHasKeyboard() {
        return live.desktop().windows().list(live.deadline).windows().stream()
                .anyMatch(window -> window.focused() && isOwn(window));
    }

    private boolean isOwn(Window window) {
        Long own = live.tree().window();
        return own != null ? window.id() == own : window.pid() == live.tree().pid();
    }

    private Point reachablePoint() {
        raiseWindow();
        if (live.refresh().bounds() == null && live.ask(Verb.REVEAL, "")) {
            // Scrolling may be animated, so the place counts only once two reads agree on it.
            var last = new AtomicReference<@Nullable Rect>();
            var _ = live.comesTo(now -> now.bounds() != null && now.bounds().equals(last.getAndSet(now.bounds())));
        }
        Rect bounds = live.element().bounds();
        if (bounds == null) {
            String why =
                    live.element().is(ElementState.VISIBLE) ? " has no known place on the screen" : " is not on screen";
            throw new Failure(
                    Code.NOT_ACTIONABLE,
                    live.label() + why + ", so it was not clicked",
                    "bring it into view first, or use an action that needs no pointer");
        }
        Windows windows = live.desktop().windows();
        Optional<Window> cover = windows.at(bounds.center(), live.deadline)
                .map(id -> windows.get(id, live.deadline))
                .filter(window -> !isOwn(window));
        if (cover.isPresent()) {
            throw new Failure(
                    Code.NOT_ACTIONABLE,
                    live.label() + " is covered by window " + cover.get().id() + " "
                            + Texts.quote(cover.get().title(), 100),
                    "deal with that window first");
        }
        return bounds.center();
    }

    private void send(Gesture gesture) {
        live.sent.send(() ->
                live.desktop().perform(new InputAction(gesture, live.tree().window(), null), live.deadline));
    }
}
