package dev.deskhand.ui.keys;

/** A key that is held while another is pressed or a button is clicked. */
public enum Modifier {
    CTRL(NamedKey.CTRL),
    SHIFT(NamedKey.SHIFT),
    ALT(NamedKey.ALT),
    /** Super, Windows or Command. */
    META(NamedKey.META);

    private final NamedKey key;

    Modifier(NamedKey key) {
        this.key = key;
    }

    /** The left-hand key of the pair. */
    public NamedKey key() {
        return key;
    }
}
