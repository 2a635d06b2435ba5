package dev.deskhand.browser.playwright;

import static java.util.Objects.requireNonNull;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.Request;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.Cookie;
import com.microsoft.playwright.options.Proxy;
import com.microsoft.playwright.options.SameSiteAttribute;
import com.microsoft.playwright.options.ViewportSize;
import dev.deskhand.browser.engine.BrowserCookie;
import dev.deskhand.browser.engine.BrowserEngine;
import dev.deskhand.browser.engine.BrowserFailures;
import dev.deskhand.browser.engine.BrowserLaunch;
import dev.deskhand.browser.engine.BrowserTab;
import dev.deskhand.browser.policy.BrowserPolicy;
import dev.deskhand.browser.policy.BrowserProxy;
import dev.deskhand.browser.policy.HttpLogin;
import dev.deskhand.browser.policy.RequestGate;
import dev.deskhand.browser.policy.RequestRoute;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.ui.geometry.Size;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A browser that Playwright started. */
public final class PlaywrightEngine implements BrowserEngine {
    private static final Pattern WEB = Pattern.compile("^https?:");
    private static final Object DRIVER_START = new Object();

    private final PlaywrightThread thread = new PlaywrightThread();
    private final BrowserLaunch launch;
    private final Popups popups;
    private final Map<Page, PlaywrightTab> tabs = new ConcurrentHashMap<>();
    private volatile @Nullable Playwright playwright;
    private volatile @Nullable ProcessHandle driver;
    private volatile @Nullable BrowserContext context;
    private volatile @Nullable RequestGate gate;
    private volatile boolean routing;
    private volatile boolean running = true;
    private boolean opening;

    private PlaywrightEngine(BrowserLaunch launch, Popups popups) {
        this.launch = launch;
        this.popups = popups;
    }

    public static BrowserEngine launch(
            BrowserLaunch launch, ChildProcesses children, Popups popups, Deadline deadline) {
        Path files = PlaywrightFiles.unpacked(new UserFolders(launch.environment()));
        var engine = new PlaywrightEngine(launch, popups);
        try {
            engine.thread.run(deadline, () -> engine.start(files, children));
            return engine;
        } catch (Failure failure) {
            engine.close();
            throw failure.code() == Code.CANCELLED
                    ? failure
                    : BrowserFailures.launch(
                            launch.kind() + " did not start: " + Texts.cut(failure.reason(), 500), "see browse_status");
        }
    }

    private void start(Path files, ChildProcesses children) {
        Playwright started = startDriver(files);
        BrowserType type = switch (launch.kind()) {
            case CHROMIUM -> started.chromium();
            case FIREFOX -> started.firefox();
            case WEBKIT -> started.webkit();
        };
        ProcessHandle node = driver;
        if (node != null) {
            children.adopt(node);
            var _ = node.onExit().thenRun(this::ended);
        }
        BrowserContext made = launch.persistent() ? persistent(type) : fresh(type);
        if (node != null) {
            node.children().forEach(children::adopt);
        }
        // Each call has a deadline of its own, which is always sooner.
        made.setDefaultTimeout(300_000);
        made.onClose(_ -> ended());
        made.onPage(this::pageOpened);
        made.onDialog(dialog -> Optional.ofNullable(dialog.page())
                .map(tabs::get)
                .ifPresentOrElse(tab -> tab.dialogOpened(dialog), dialog::dismiss));
        made.route(Pattern.compile("^file:"), route -> thread.shielding(() -> decide(route)));
        context = made;
        thread.idleIn(made::waitForCondition);
    }

    private void decide(Route route) {
        RequestGate now = gate;
        Request request = route.request();
        if (now == null
                || !(now.decide(
                                request.method(),
                                request.url(),
                                name -> request.headers().getOrDefault(name, ""))
                        instanceof RequestGate.Verdict.Allowed allowed)) {
            route.abort("aborted");
            return;
        }
        if (!(allowed.action() instanceof RequestRoute.Action.Send)) {
            tabs.values().forEach(tab -> tab.traffic().routed(request));
        }
        switch (allowed.action()) {
            case RequestRoute.Action.Send() -> route.resume();
            case RequestRoute.Action.Fail() -> route.abort("connectionfailed");
            case RequestRoute.Action.Reply reply ->
                route.fulfill(new Route.FulfillOptions()
                        .setStatus(reply.status())
                        .setHeaders(reply.headers())
                        .setBody(reply.body()));
        }
    }

    private @Nullable Proxy proxy() {
        BrowserProxy ours = launch.proxy();
        if (ours == null) {
            return null;
        }
        var theirs = new Proxy(ours.server()).setBypass(String.join(",", ours.bypass()));
        HttpLogin login = ours.login();
        return login == null ? theirs : theirs.setUsername(login.username()).setPassword(login.password());
    }

    /** Playwright takes the driver's folder from a system property, and does not tell which process it started. */
    private Playwright startDriver(Path files) {
        synchronized (DRIVER_START) {
            System.setProperty("playwright.cli.dir", files.toString());
            Set<ProcessHandle> before = ProcessHandle.current().children().collect(Collectors.toSet());
            var variables = new HashMap<>(launch.environment().variables());
            variables.put("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1");
            Path browsers = PlaywrightFiles.browsersFolder(new UserFolders(launch.environment()));
            variables.put("PLAYWRIGHT_BROWSERS_PATH", browsers.toString());
            Playwright started = Playwright.create(new Playwright.CreateOptions().setEnv(variables));
            playwright = started;
            driver = ProcessHandle.current()
                    .children()
                    .filter(child -> !before.contains(child)
                            && child.info().commandLine().orElse("").contains("run-driver"))
                    .findAny()
                    .orElse(null);
            return started;
        }
    }

    private BrowserContext fresh(BrowserType type) {
        var options = new BrowserType.LaunchOptions()
                .setHeadless(launch.headless())
                .setChromiumSandbox(!BrowserLaunch.asRoot())
                .setEnv(launch.environment().variables());
        options.executablePath = launch.executable();
        options.proxy = proxy();
        return type.launch(options).newContext(new Browser.NewContextOptions().setViewportSize(viewport()));
    }

    private BrowserContext persistent(BrowserType type) {
        var options = new BrowserType.LaunchPersistentContextOptions()
                .setHeadless(launch.headless())
                .setChromiumSandbox(!BrowserLaunch.asRoot())
                .setEnv(launch.environment().variables());
        options.executablePath = launch.executable();
        options.proxy = proxy();
        return type.launchPersistentContext(launch.data(), options.setViewportSize(viewport()));
    }

    private @Nullable ViewportSize viewport() {
        Size size = launch.viewport();
        return size == null ? null : new ViewportSize(size.width(), size.height());
    }

    private void pageOpened(Page page) {
        Page opener = page.opener();
        PlaywrightTab tab = admit(page);
        if (opener != null || !opening) {
            popups.opened(tab, opener == null ? null : tabs.get(opener));
        }
    }

    private PlaywrightTab admit(Page page) {
        page.onClose(tabs::remove);
        return tabs.computeIfAbsent(page, _ -> new PlaywrightTab(page, thread, launch.downloads()));
    }

    private void ended() {
        running = false;
        tabs.values().forEach(tab -> tab.reportEnd("the browser has ended"));
    }

    private BrowserContext context() {
        return requireNonNull(context);
    }

    @Override
    public BrowserTab openTab(Deadline deadline) {
        return thread.call(deadline, () -> {
            opening = true;
            try {
                // A persistent profile starts with a blank tab of its own.
                return admit(context().pages().stream()
                        .filter(page -> !tabs.containsKey(page))
                        .findAny()
                        .orElseGet(context()::newPage));
            } finally {
                opening = false;
            }
        });
    }

    @Override
    public void enforce(RequestGate next, Deadline deadline) {
        check(next.policy());
        // Its one thread may be waiting for the very request that a timer would have to let go.
        if (next.routes().entries().stream()
                .anyMatch(entry -> !entry.route().delay().isZero())) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    "the Playwright driver cannot delay a request",
                    "use no route with delay_ms, or chromium with the default driver");
        }
        gate = next;
        boolean wanted = next.hasRoutes();
        if (wanted && !routing) {
            thread.run(deadline, () -> context().route(WEB, route -> thread.shielding(() -> decide(route))));
        } else if (routing && !wanted) {
            thread.run(deadline, () -> context().unroute(WEB));
        }
        routing = wanted;
    }

    /** Playwright's routes never see the later steps of a redirect, so origin rules would not hold. */
    public static void check(BrowserPolicy policy) {
        if (policy.limitsOrigins()) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    "origin rules are configured, and through Playwright they would not hold for redirects",
                    "use chromium with the default driver");
        }
    }

    @Override
    public List<BrowserCookie> cookies(Deadline deadline) {
        return thread.call(deadline, () -> context().cookies()).stream()
                .map(cookie -> new BrowserCookie(
                        cookie.name,
                        cookie.value,
                        String.valueOf(cookie.domain),
                        String.valueOf(cookie.path),
                        cookie.expires == null ? -1 : cookie.expires.longValue(),
                        Boolean.TRUE.equals(cookie.httpOnly),
                        Boolean.TRUE.equals(cookie.secure),
                        cookie.sameSite == null
                                ? null
                                : cookie.sameSite.name().charAt(0)
                                        + cookie.sameSite.name().substring(1).toLowerCase(Locale.ROOT)))
                .toList();
    }

    @Override
    public void setCookies(List<BrowserCookie> cookies, Deadline deadline) {
        List<Cookie> all = cookies.stream().map(PlaywrightEngine::theirs).toList();
        thread.run(deadline, () -> context().addCookies(all));
    }

    private static Cookie theirs(BrowserCookie ours) {
        var cookie = new Cookie(ours.name(), ours.value())
                .setDomain(ours.domain())
                .setPath(ours.path())
                .setExpires((double) ours.expires())
                .setHttpOnly(ours.httpOnly())
                .setSecure(ours.secure());
        String sameSite = ours.sameSite();
        return sameSite == null
                ? cookie
                : cookie.setSameSite(SameSiteAttribute.valueOf(sameSite.toUpperCase(Locale.ROOT)));
    }

    @Override
    public void clearCookies(Deadline deadline) {
        thread.run(deadline, () -> context().clearCookies());
    }

    @Override
    public boolean running() {
        return running;
    }

    @Override
    public void close() {
        ProcessHandle node = driver;
        List<ProcessHandle> started = node == null
                ? List.of()
                : Stream.concat(node.descendants(), Stream.of(node)).toList();
        try {
            thread.run(Deadline.after(Duration.ofSeconds(5)), () -> {
                Optional.ofNullable(context).filter(_ -> running).ifPresent(BrowserContext::close);
                Optional.ofNullable(playwright).ifPresent(Playwright::close);
            });
        } catch (Failure _) {
            // What did not end in order is killed.
        } finally {
            thread.stop();
            started.forEach(ProcessHandle::destroyForcibly);
            ended();
        }
    }
}
