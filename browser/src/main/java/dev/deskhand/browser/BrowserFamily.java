package dev.deskhand.browser;

import static dev.deskhand.browser.engine.BrowserLaunch.Kind.CHROMIUM;

import dev.deskhand.browser.engine.BrowserLaunch;
import dev.deskhand.browser.policy.BrowserSettings;
import dev.deskhand.browser.session.BrowserDisplays;
import dev.deskhand.browser.session.BrowserSessions;
import dev.deskhand.browser.session.InstalledBrowsers;
import dev.deskhand.browser.tools.BrowseTools;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.Config;
import dev.deskhand.core.config.ConfigSection;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.flow.StepRecorder;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.storage.OutputFolders;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Interceptor;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.core.tool.ToolFamily;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The {@code browse_*} tools. */
public final class BrowserFamily implements ToolFamily {
    private final Lazy<BrowserSessions> sessions;
    private final BrowseTools tools;

    public BrowserFamily(ChildProcesses children, OutputFolders outputs, BrowserDisplays displays) {
        sessions = new Lazy<>(() -> new BrowserSessions(children, outputs, displays));
        tools = new BrowseTools(sessions);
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
    public Optional<ConfigSection<?>> section() {
        return Optional.of(BrowserSettings.SECTION);
    }

    @Override
    public Optional<String> missingPart(Caller caller, Config config) {
        var installed = new InstalledBrowsers(config.section(BrowserSettings.SECTION), caller.folders());
        return installed.any()
                ? Optional.empty()
                : Optional.of(installed.lacking(CHROMIUM).reason());
    }

    @Override
    public Result around(Call call, Interceptor.Chain chain) {
        return tools.around(call, chain);
    }

    @Override
    public List<DoctorFinding> diagnose(Caller caller, LiveConfig config, Deadline deadline) {
        var installed = new InstalledBrowsers(config.section(BrowserSettings.SECTION), caller.folders());
        BrowserLaunch.Kind usual = installed.usual();
        String found = installed
                .program(usual)
                .map(Path::toString)
                .orElse("Playwright's " + (usual == CHROMIUM ? "Chromium" : "Firefox"));
        return List.of(
                installed.has(usual)
                        ? DoctorFinding.ok("browser", found)
                        : DoctorFinding.limited("browser", installed.lacking(CHROMIUM)));
    }

    /** A new one for each recording. */
    public StepRecorder stepRecorder() {
        return tools.stepRecorder();
    }

    /** Every caller's open pages, headless ones included. */
    public List<PageView> views() {
        return sessions.ifMade().map(BrowserSessions::all).orElse(List.of()).stream()
                .flatMap(session -> session.pages().stream().map(page -> PageView.of(session.caller(), page)))
                .toList();
    }

    @Override
    public void release(Caller caller) {
        sessions.ifMade().ifPresent(all -> all.release(caller));
    }

    @Override
    public void close() {
        sessions.ifMade().ifPresent(BrowserSessions::close);
    }
}
