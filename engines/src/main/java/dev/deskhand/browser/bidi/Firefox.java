package dev.deskhand.browser.bidi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.browser.engine.BrowserEngine;
import dev.deskhand.browser.engine.BrowserFailures;
import dev.deskhand.browser.engine.BrowserLaunch;
import dev.deskhand.browser.engine.HttpBody;
import dev.deskhand.browser.policy.BrowserPolicy;
import dev.deskhand.browser.policy.BrowserProxy;
import dev.deskhand.browser.policy.ProxyScript;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Finds and starts Firefox. */
public final class Firefox {
    private static final List<String> PROGRAMS = List.of("firefox", "firefox-esr");
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(20);

    /** Beyond those that Firefox sets by itself when it is driven. */
    private static final String PREFERENCES = """
            // Nothing is fetched that no page asked for, or ahead of the policy.
            user_pref("browser.startup.page", 0);
            user_pref("browser.newtabpage.enabled", false);
            user_pref("browser.newtab.preload", false);
            user_pref("browser.aboutwelcome.enabled", false);
            user_pref("app.normandy.enabled", false);
            user_pref("media.gmp-manager.updateEnabled", false);
            user_pref("network.dns.disablePrefetch", true);
            user_pref("network.http.speculative-parallel-limit", 0);
            user_pref("network.prefetch-next", false);
            user_pref("network.early-hints.enabled", false);
            user_pref("dom.security.https_first", false);
            user_pref("browser.chrome.site_icons", false);
            // Going back loads the page again, a PDF is saved, and JSON is a text like any other.
            user_pref("browser.sessionhistory.max_total_viewers", 0);
            user_pref("dom.confirm_repost.testing.always_accept", true);
            user_pref("pdfjs.disabled", true);
            user_pref("devtools.jsonview.enabled", false);
            user_pref("browser.download.alwaysOpenPanel", false);
            user_pref("general.smoothScroll", false);
            user_pref("middlemouse.paste", false);
            // A driven mouse reaches no frame that is in another process than its tab.
            user_pref("fission.webContentIsolationStrategy", 0);
            // What is to go through a proxy never goes around it.
            user_pref("network.proxy.allow_hijacking_localhost", true);
            user_pref("network.proxy.failover_direct", false);
            """;

    private Firefox() {}

    public static Optional<Path> find(Environment environment) {
        Stream<Path> elsewhere = Stream.concat(
                Stream.of(Path.of("/Applications/Firefox.app/Contents/MacOS/firefox")),
                environment.get("ProgramFiles").stream()
                        .map(folder -> Path.of(folder, "Mozilla Firefox", "firefox.exe")));
        return Stream.concat(
                        PROGRAMS.stream().flatMap(name -> environment.program(name).stream()),
                        elsewhere.filter(Files::isExecutable))
                .findFirst();
    }

    public static BrowserEngine launch(
            BrowserLaunch launch,
            BrowserPolicy policy,
            ChildProcesses children,
            BrowserEngine.Popups popups,
            Deadline deadline) {
        Path portFile = launch.data().resolve("WebDriverBiDiServer.json");
        ChildProcess browser;
        try {
            Files.deleteIfExists(portFile);
            PrivateFiles.replace(
                    launch.data().resolve("user.js"),
                    preferences(launch, policy).getBytes(UTF_8));
            browser = children.start(command(launch), launch.data(), environment(launch));
        } catch (IOException e) {
            throw BrowserFailures.launch("Firefox cannot start: " + PrivateFiles.explain(e), "see browse_status");
        }
        Thread.ofPlatform().daemon().name("firefox-output").start(() -> discardOutput(browser));
        try {
            return new BidiEngine(
                            BidiConnection.open(awaitAddress(portFile, browser, deadline), deadline),
                            launch,
                            policy,
                            browser,
                            popups)
                    .start(deadline);
        } catch (IOException | Failure e) {
            String errors = browser.exit().isDone() ? Texts.cut(browser.lastErrors(3), 500) : "";
            browser.close();
            deadline.checkCancelled();
            String cause = e instanceof Failure failure ? failure.reason() : String.valueOf(e.getMessage());
            throw BrowserFailures.launch(
                    launch.executable() + " did not start: " + (errors.isEmpty() ? cause : errors),
                    "ask the user to check that it runs and is a recent one, or to set browser.firefox_executable");
        }
    }

    private static List<String> command(BrowserLaunch launch) {
        var command = new ArrayList<>(List.of(
                String.valueOf(launch.executable()),
                "--no-remote",
                "--profile",
                launch.data().toString(),
                "--remote-debugging-port=0"));
        if (launch.headless()) {
            command.add("--headless");
        }
        command.add("about:blank");
        return command;
    }

    /** Without the second variable, a release of Firefox ignores that its settings server is switched off. */
    private static Environment environment(BrowserLaunch launch) {
        return launch.environment().with("MOZ_CRASHREPORTER_DISABLE", "1").with("MOZ_REMOTE_SETTINGS_DEVTOOLS", "1");
    }

    /** A profile remembers each of these, so each is written also when it has its usual value. */
    private static String preferences(BrowserLaunch launch, BrowserPolicy policy) {
        var values = new LinkedHashMap<String, Object>();
        values.put("remote.network.maxTotalDataSize", HttpBody.MOST_BYTES_IN_ALL);
        // A tab that is not in front draws nothing and slows its timers, so unseen pages get a window each.
        values.put("browser.link.open_newwindow", launch.headless() ? 2 : 3);
        BrowserProxy proxy = launch.proxy();
        values.put("network.proxy.type", proxy == null ? 5 : 1);
        if (proxy != null && proxy.scheme().equals("https")) {
            throw BrowserFailures.unsupported("Firefox", "use a proxy that is reached by https");
        } else if (proxy != null) {
            for (String kind : List.of("http", "ssl", "socks")) {
                boolean used = kind.equals("socks") == proxy.scheme().equals("socks5");
                values.put("network.proxy." + kind, used ? proxy.host().replaceAll("[\\[\\]]", "") : "");
                values.put("network.proxy." + kind + "_port", used ? proxy.port() : 0);
            }
            values.put("network.proxy.no_proxies_on", String.join(",", proxy.bypass()));
        }
        // The protocol never hears of the requests of service workers, shared workers and closing pages.
        ProxyScript.of(policy).ifPresent(script -> {
            values.put("network.proxy.type", 2);
            values.put("network.proxy.no_proxies_on", "");
            values.put("network.dns.blockDotOnion", true);
            values.put(
                    "network.proxy.autoconfig_url",
                    "data:application/x-ns-proxy-autoconfig;base64,"
                            + Base64.getEncoder().encodeToString(script.getBytes(UTF_8)));
        });
        var text = new StringBuilder(PREFERENCES);
        values.forEach((name, value) -> text.append("user_pref(\"" + name + "\", " + Json.write(value) + ");\n"));
        return text.toString();
    }

    /** Firefox writes the port that it was given into its profile. */
    private static URI awaitAddress(Path portFile, ChildProcess browser, Deadline deadline) {
        while (!browser.exit().isDone()) {
            try {
                JsonNode written = Json.MAPPER.readTree(Files.readAllBytes(portFile));
                if (written.has("ws_port")) {
                    return URI.create("ws://" + written.path("ws_host").asString() + ":"
                            + written.path("ws_port").asInt() + "/session");
                }
            } catch (IOException | JacksonException _) {
                // It is not there yet, or not whole.
            }
            deadline.sleep(BETWEEN_LOOKS, "starting the browser");
        }
        throw BrowserFailures.closed("it ended at once");
    }

    private static void discardOutput(ChildProcess browser) {
        try {
            browser.output().transferTo(OutputStream.nullOutputStream());
        } catch (IOException _) {
            // The browser has ended.
        }
    }
}
