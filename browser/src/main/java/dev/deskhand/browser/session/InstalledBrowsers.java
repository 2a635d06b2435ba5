package dev.deskhand.browser.session;

import dev.deskhand.browser.cdp.Chromium;
import dev.deskhand.browser.engine.BrowserLaunch;
import dev.deskhand.browser.playwright.PlaywrightFiles;
import dev.deskhand.browser.policy.BrowserSettings;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.storage.WorkspacePath;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/** Which browsers this machine has, as one caller's settings see it. Nothing here starts one. */
public record InstalledBrowsers(BrowserSettings settings, UserFolders folders) {
    /** Chrome, Chromium or Edge, unless the only one is Playwright's own build. */
    public Optional<Path> chromium() {
        String named = settings.executable();
        if (named == null) {
            return Chromium.find(folders.environment());
        }
        Path path = WorkspacePath.parse(named);
        return path.isAbsolute()
                ? Optional.of(path).filter(Files::isRegularFile).filter(Files::isExecutable)
                : folders.environment().program(named);
    }

    public boolean has(BrowserLaunch.Kind kind) {
        if (kind == BrowserLaunch.Kind.CHROMIUM
                && (settings.executable() != null || chromium().isPresent())) {
            return chromium().isPresent();
        }
        return PlaywrightFiles.isInstalled(kind, folders);
    }

    public boolean any() {
        return Arrays.stream(BrowserLaunch.Kind.values()).anyMatch(this::has) || settings.cdpUrl() != null;
    }

    public boolean needsPlaywright(BrowserLaunch.Kind kind) {
        return kind != BrowserLaunch.Kind.CHROMIUM
                // Its own driver hands the browser two descriptors, which Windows has no way to do.
                || Environment.WINDOWS
                || settings.driver() == BrowserSettings.Driver.PLAYWRIGHT
                || chromium().isEmpty();
    }

    public Failure lacking(BrowserLaunch.Kind kind) {
        if (kind != BrowserLaunch.Kind.CHROMIUM) {
            return new Failure(
                    Code.DRIVER_UNAVAILABLE,
                    "Playwright's build of " + kind + " is not installed",
                    "ask the user to run `" + PlaywrightFiles.installCommand(kind.toString()) + "`");
        }
        return new Failure(
                Code.DRIVER_UNAVAILABLE,
                settings.executable() == null
                        ? "no Chrome, Chromium or Edge is installed"
                        : "browser.executable names no program: " + settings.executable(),
                "ask the user to install Chrome, Chromium or Edge, or to set browser.executable to its path");
    }
}
