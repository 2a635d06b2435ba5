package dev.deskhand.browser;

import dev.deskhand.browser.engine.Launch;
import dev.deskhand.browser.guard.BrowserSettings;
import dev.deskhand.browser.page.Camera;
import dev.deskhand.browser.session.Installed;
import dev.deskhand.browser.session.Page;
import dev.deskhand.browser.session.Screens;
import dev.deskhand.browser.session.Session;
import dev.deskhand.browser.session.Sessions;
import dev.deskhand.browser.tools.BrowseTools;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.Config;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.config.Section;
import dev.deskhand.core.flow.Scribe;
import dev.deskhand.core.process.Children;
import dev.deskhand.core.storage.Outputs;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Family;
import dev.deskhand.core.tool.Finding;
import dev.deskhand.core.tool.Interceptor;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The {@code browse_*} tools. */
public final class BrowserFamily implements Family {
    private final Lazy<Sessions> sessions;
    private final Lazy<Camera> camera = new Lazy<>(Camera::new);
    private final BrowseTools tools;

    public BrowserFamily(Children children, Outputs outputs, Screens screens) {
        sessions = new Lazy<>(() -> new Sessions(children, outputs, screens));
        tools = new BrowseTools(sessions, camera);
    }

    @Override
    public String name() {
        return "browse";
    }

    @Override
    public List<Tool<?>> tools() {
        return tools.all();
    }

    @Override
    public String instructions() {
        return "Browser: browse_open, then browse_snapshot for refs such as e4. A target is a ref, visible text,"
                + " css=, role=button[name=\"Save\"], label=, placeholder=, alt=, title= or testid=. Give an action"
                + " observe=changes to see its effect in the same call. Calls use the active page unless they name one.";
    }

    @Override
    public Optional<String> gateKey() {
        return Optional.of("browseUse");
    }

    @Override
    public Optional<Section<?>> section() {
        return Optional.of(BrowserSettings.SECTION);
    }

    @Override
    public Optional<String> missingPart(Caller caller, Config config) {
        var installed = new Installed(config.section(BrowserSettings.SECTION), caller.homes());
        return installed.any()
                ? Optional.empty()
                : Optional.of(installed.lacking(Launch.Kind.CHROMIUM).reason());
    }

    @Override
    public Result around(Call call, Interceptor.Chain chain) {
        return tools.around(call, chain);
    }

    @Override
    public List<Finding> diagnose(Caller caller, LiveConfig config, Deadline deadline) {
        var installed = new Installed(config.section(BrowserSettings.SECTION), caller.homes());
        Launch.Kind kind = Launch.Kind.CHROMIUM;
        String found = installed.chromium().map(Path::toString).orElse("Playwright's Chromium");
        return List.of(
                installed.has(kind)
                        ? Finding.ok("browser", found)
                        : Finding.limited("browser", installed.lacking(kind)));
    }

    /** A new one for each recording. */
    public Scribe scribe() {
        return tools.scribe();
    }

    /** Every caller's open pages, headless ones included. */
    public List<PageView> views() {
        var views = new ArrayList<PageView>();
        for (Session session : sessions.ifMade().map(Sessions::all).orElse(List.of())) {
            for (Page page :
                    session.current().map(browser -> browser.pages().all()).orElse(List.of())) {
                views.add(new PageView(
                        session.caller(),
                        page.name(),
                        session.mask().cut(page.url(), 500),
                        page.title(),
                        deadline -> page.attend(deadline, limit -> camera.get().glimpse(page.tab(), limit))));
            }
        }
        return views;
    }

    @Override
    public void release(Caller caller) {
        sessions.ifMade().ifPresent(all -> all.release(caller));
    }

    @Override
    public void close() {
        sessions.ifMade().ifPresent(Sessions::close);
    }
}
