package dev.deskhand.desktop.driver;

import dev.deskhand.ui.keys.Key;

/** A key or a button that stays down from one request to another. */
public sealed interface KeyOrButton {
    record OfKey(Key key) implements KeyOrButton {}

    record OfButton(Gesture.Button button) implements KeyOrButton {}
}
