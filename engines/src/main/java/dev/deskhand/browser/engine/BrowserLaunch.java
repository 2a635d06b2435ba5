package dev.deskhand.browser.engine;

import dev.deskhand.browser.policy.BrowserProxy;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.ui.geometry.Size;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How to start a browser.
 *
 * @param executable null for the build that Playwright has installed
 * @param viewport null to follow the window
 * @param data the browser's own folder
 * @param persistent whether cookies and storage are kept in that folder, rather than in memory
 * @param downloads where files arrive before they are complete
 */
public record BrowserLaunch(
        Kind kind,
        @Nullable Path executable,
        boolean headless,
        @Nullable Size viewport,
        Path data,
        boolean persistent,
        Path downloads,
        @Nullable BrowserProxy proxy,
        Environment environment) {

    /** A make of browser. */
    public enum Kind {
        CHROMIUM,
        FIREFOX,
        WEBKIT;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Chromium refuses to start as root with its sandbox on; everyone else keeps it. */
    public static boolean asRoot() {
        return "root".equals(ProcessHandle.current().info().user().orElse(""));
    }
}
