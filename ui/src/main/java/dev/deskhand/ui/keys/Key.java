package dev.deskhand.ui.keys;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;

/** The key that a chord ends with. */
public sealed interface Key permits NamedKey, Key.Symbol, Key.Other {
    /** The key that types a character, with Shift if the layout needs it for that character. */
    record Symbol(int codePoint) implements Key {
        @Override
        public String toString() {
            return Character.toString(codePoint);
        }
    }

    /**
     * A word that only a platform can know, such as an X keysym, in the case given. A driver that does not know it throws
     * {@link #unknown} before pressing anything.
     */
    record Other(String name) implements Key {
        public Failure unknown() {
            return Failure.invalid(
                    Texts.quote(name, 40) + " is not a key, so nothing was pressed",
                    "use one character or one of: " + NamedKey.SUMMARY);
        }

        @Override
        public String toString() {
            return name;
        }
    }
}
