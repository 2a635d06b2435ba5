package dev.deskhand.browser.session;

import dev.deskhand.browser.bidi.Firefox;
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
import java.util.Optional;

/** Which browsers this machine has, as one caller's settings see it. Nothing here starts one. */
public record InstalledBrowsers(BrowserSettings settings, UserFolders folders) {
    /** Chrome, Chromium or Edge, unless the only one is Playwright's own build. */
    public Optional<Path> chromium() {
        String named = settings.executable();
        return named == null ? Chromium.find(folders.environment()) : program(named);
    }

    /** The browser of that make that the machine has, apart from Playwright's builds. */
    public Optional<Path> program(BrowserLaunch.Kind kind) {
        String firefox = settings.firefoxExecutable();
        return switch (kind) {
            case CHROMIUM -> chromium();
            case FIREFOX -> firefox == null ? Firefox.find(folders.environment()) : program(firefox);
            case WEBKIT -> Optional.empty();
        };
    }

    /** The make for a call that names none. */
    public BrowserLaunch.Kind usual() {
        return !has(BrowserLaunch.Kind.CHROMIUM)
                        && settings.executable() == null
                        && settings.cdpUrl() == null
                        && has(BrowserLaunch.Kind.FIREFOX)
                ? BrowserLaunch.Kind.FIREFOX
                : BrowserLaunch.Kind.CHROMIUM;
    }

    private Optional<Path> program(String named) {
        Path path = WorkspacePath.parse(named);
        return path.isAbsolute()
                ? Optional.of(path).filter(Files::isRegularFile).filter(Files::isExecutable)
                : folders.environment().program(named);
    }

    public boolean has(BrowserLaunch.Kind kind) {
        boolean named = kind == BrowserLaunch.Kind.CHROMIUM
                ? settings.executable() != null
                : kind == BrowserLaunch.Kind.FIREFOX && settings.firefoxExecutable() != null;
        return program(kind).isPresent() || (!named && PlaywrightFiles.isInstalled(kind, folders));
    }

    public boolean any() {
        return has(usual()) || has(BrowserLaunch.Kind.WEBKIT) || settings.cdpUrl() != null;
    }

    public boolean needsPlaywright(BrowserLaunch.Kind kind) {
        // Chromium's own driver hands the browser two descriptors, which Windows has no way to do.
        return program(kind).isEmpty()
                || (kind == BrowserLaunch.Kind.CHROMIUM
                        && (Environment.WINDOWS || settings.driver() == BrowserSettings.Driver.PLAYWRIGHT));
    }

    public Failure lacking(BrowserLaunch.Kind kind) {
        if (kind == BrowserLaunch.Kind.FIREFOX) {
            return new Failure(
                    Code.DRIVER_UNAVAILABLE,
                    settings.firefoxExecutable() == null
                            ? "Firefox is not installed"
                            : "browser.firefox_executable names no program: " + settings.firefoxExecutable(),
                    "ask the user to install Firefox, or to set browser.firefox_executable to its path");
        } else if (kind != BrowserLaunch.Kind.CHROMIUM) {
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
