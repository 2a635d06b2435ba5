package dev.deskhand.browser.cdp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.browser.engine.BrowserEngine;
import dev.deskhand.browser.engine.BrowserFailures;
import dev.deskhand.browser.engine.BrowserLaunch;
import dev.deskhand.browser.policy.BrowserProxy;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds, starts and attaches to Chrome, Chromium and Edge. */
public final class Chromium {
    private static final List<String> PROGRAMS = List.of(
            "google-chrome-stable",
            "google-chrome",
            "chromium",
            "chromium-browser",
            "microsoft-edge-stable",
            "microsoft-edge");
    private static final List<String> PLACES = List.of(
            "/opt/google/chrome/chrome",
            "/opt/microsoft/msedge/msedge",
            "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
            "/Applications/Chromium.app/Contents/MacOS/Chromium",
            "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge");
    private static final List<String> USER_DATA =
            List.of("google-chrome", "chromium", "microsoft-edge", "Google/Chrome", "Chromium", "Microsoft Edge");

    /** The browser wants the protocol on descriptors 3 and 4, which Java cannot hand to a child. */
    private static final List<String> WITH_PIPES =
            List.of("/bin/sh", "-c", "exec \"$0\" \"$@\" 3<&0 4>&1 </dev/null >/dev/null");

    private static final List<String> FLAGS = List.of(
            "--remote-debugging-pipe",
            "--no-startup-window",
            "--no-first-run",
            "--no-default-browser-check",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-component-extensions-with-background-pages",
            "--disable-domain-reliability",
            "--disable-client-side-phishing-detection",
            "--disable-default-apps",
            "--disable-sync",
            "--disable-breakpad",
            "--disable-field-trial-config",
            "--disable-search-engine-choice-screen",
            "--disable-background-timer-throttling",
            "--disable-backgrounding-occluded-windows",
            "--disable-renderer-backgrounding",
            "--disable-back-forward-cache",
            "--disable-ipc-flooding-protection",
            "--disable-hang-monitor",
            "--disable-popup-blocking",
            "--disable-prompt-on-repost",
            "--disable-smooth-scrolling",
            "--disable-features=Translate,MediaRouter,OptimizationHints,AutofillServerCommunication,"
                    + "NetworkTimeServiceQuerying,HttpsUpgrades,PaintHolding,Prerender2,PreloadTopChromeWebUI,"
                    + "WebUIOmniboxPopup,WebUIOmniboxAimPopup",
            // Until a new page has drawn itself, input to it would be dropped in silence.
            "--allow-pre-commit-input",
            "--hide-crash-restore-bubble",
            "--force-color-profile=srgb",
            "--password-store=basic",
            "--use-mock-keychain");

    /** PDFs are saved, nothing is fetched ahead of the policy, and no password bubble takes the page's input. */
    private static final String PREFERENCES = """
            {"plugins": {"always_open_pdf_externally": true}, "net": {"network_prediction_options": 2},
             "credentials_enable_service": false, "signin": {"allowed": false},
             "profile": {"password_manager_leak_detection": false}}
            """;

    private Chromium() {}

    public static Optional<Path> find(Environment environment) {
        return Stream.concat(
                        PROGRAMS.stream().flatMap(name -> environment.program(name).stream()),
                        Stream.concat(PLACES.stream().map(Path::of), placesOnWindows(environment))
                                .filter(Files::isExecutable))
                .findFirst();
    }

    private static Stream<Path> placesOnWindows(Environment environment) {
        return Stream.of("Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe")
                .flatMap(program -> Stream.of("ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA")
                        .flatMap(folder -> environment.get(folder).stream())
                        .map(folder -> Path.of(folder, program)));
    }

    public static BrowserEngine launch(
            BrowserLaunch launch, ChildProcesses children, BrowserEngine.Popups popups, Deadline deadline) {
        ChildProcess browser;
        try {
            Path preferences =
                    PrivateFiles.folder(launch.data().resolve("Default")).resolve("Preferences");
            if (!Files.exists(preferences)) {
                PrivateFiles.create(preferences, PREFERENCES.getBytes(UTF_8));
            }
            var command = Stream.concat(WITH_PIPES.stream(), command(launch, BrowserLaunch.asRoot()).stream());
            browser = children.start(command.toList(), launch.data(), launch.environment());
        } catch (IOException e) {
            throw BrowserFailures.launch("the browser cannot start: " + PrivateFiles.explain(e), "see browse_status");
        }
        var connection = new CdpConnection(new CdpPipeTransport(browser));
        try {
            return new CdpEngine(connection, launch, browser.exit(), popups).start(deadline);
        } catch (Failure failure) {
            connection.close();
            if (failure.code() == Code.CANCELLED) {
                throw failure;
            }
            String errors = browser.lastErrors(40);
            throw BrowserFailures.launch(
                    launch.executable() + " did not start: "
                            + (errors.isEmpty() ? failure.reason() : Texts.cut(browser.lastErrors(3), 500)),
                    errors.contains("sandbox")
                            ? "ask the user to allow the browser's own sandbox, which needs user namespaces or its setuid helper"
                            : "ask the user to check that it runs, or to set browser.executable");
        }
    }

    static List<String> command(BrowserLaunch launch, boolean asRoot) {
        var command = new ArrayList<>(List.of(String.valueOf(launch.executable()), "--user-data-dir=" + launch.data()));
        command.addAll(FLAGS);
        BrowserProxy proxy = launch.proxy();
        if (proxy != null) {
            command.add("--proxy-server=" + proxy.server());
            // This rule takes back the browser's own exception for this machine.
            command.add("--proxy-bypass-list=<-loopback>;" + String.join(";", proxy.bypass()));
        }
        if (asRoot) {
            command.add("--no-sandbox");
        }
        if (launch.headless()) {
            command.addAll(List.of("--headless", "--disable-gpu", "--mute-audio", "--hide-scrollbars"));
        } else {
            // The desktop tools read the page through the accessibility tree.
            command.addAll(List.of("--start-maximized", "--force-renderer-accessibility"));
            if (launch.environment().get("WAYLAND_DISPLAY").isEmpty()) {
                command.add("--ozone-platform=x11");
            }
        }
        return command;
    }

    /** Attaches to an http or ws address, or with {@code auto} to the user's own browser. */
    public static BrowserEngine attach(
            String address, UserFolders folders, BrowserEngine.Popups popups, Deadline deadline) {
        var connection = new CdpConnection(
                CdpWebSocketTransport.connect(address.equals("auto") ? running(folders) : parse(address), deadline));
        try {
            return new CdpEngine(connection, null, connection.ended(), popups).start(deadline);
        } catch (Failure failure) {
            connection.close();
            throw failure.code() == Code.CANCELLED
                    ? failure
                    : BrowserFailures.launch(
                            "attaching failed: " + failure.reason(), "give the browser's address, not a tab's");
        }
    }

    private static URI parse(String address) {
        try {
            URI uri = URI.create(address);
            if (uri.getHost() != null && String.valueOf(uri.getScheme()).matches("https?|wss?")) {
                return uri;
            }
        } catch (IllegalArgumentException _) {
            // It gets the same answer as any other address that cannot be used.
        }
        throw Failure.invalid("cdp_url is not an http or ws URL", "write it like http://127.0.0.1:9222, or give auto");
    }

    /** A browser with remote debugging on writes its port and path into its data folder. */
    private static URI running(UserFolders folders) {
        return Stream.of(folders.configHome(), folders.user().resolve("Library/Application Support"))
                .flatMap(home ->
                        USER_DATA.stream().map(name -> home.resolve(name).resolve("DevToolsActivePort")))
                .filter(Files::isRegularFile)
                .max(Comparator.comparingLong(file -> file.toFile().lastModified()))
                .flatMap(Chromium::addressIn)
                .orElseThrow(() -> BrowserFailures.launch(
                        "none of the user's browsers has remote debugging on",
                        "ask the user to allow it at chrome://inspect/#remote-debugging"));
    }

    private static Optional<URI> addressIn(Path file) {
        try {
            Matcher lines = Pattern.compile("(\\d{1,5})\\s+(/[\\w/-]*)\\s*").matcher(Files.readString(file));
            return lines.matches()
                    ? Optional.of(URI.create("ws://127.0.0.1:" + lines.group(1) + lines.group(2)))
                    : Optional.empty();
        } catch (IOException _) {
            return Optional.empty();
        }
    }
}
