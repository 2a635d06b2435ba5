package dev.deskhand.browser.engine;

import java.util.Locale;

/** How far a document has loaded. */
public enum LoadState {
    LOAD,
    DOMCONTENTLOADED,
    NETWORKIDLE,
    COMMIT;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
