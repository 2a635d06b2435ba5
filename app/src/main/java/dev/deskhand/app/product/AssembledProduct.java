package dev.deskhand.app.product;

import dev.deskhand.agent.continuation.SignalTool;
import dev.deskhand.browser.BrowserFamily;
import dev.deskhand.codex.appserver.HistoryServerPool;
import dev.deskhand.codex.appserver.LiveThreads;
import dev.deskhand.codex.graph.GraphService;
import dev.deskhand.codex.history.CodexSessionFamily;
import dev.deskhand.codex.identity.SubAgentRoles;
import dev.deskhand.codex.orchestration.GraphFamily;
import dev.deskhand.codex.worker.CodexWorkerPool;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.event.EventPublisher;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.storage.OutputFolders;
import dev.deskhand.core.tool.Interceptor;
import dev.deskhand.core.tool.ToolFamily;
import dev.deskhand.core.toolbox.CallEventInterceptor;
import dev.deskhand.core.toolbox.Toolbox;
import dev.deskhand.desktop.driver.DesktopDrivers;
import dev.deskhand.desktop.session.DesktopSessions;
import dev.deskhand.desktop.tools.ComputerFamily;
import dev.deskhand.flows.BatchFamily;
import dev.deskhand.flows.FlowRecorder;
import dev.deskhand.lsp.LspFamily;
import dev.deskhand.server.console.WatchedPage;
import dev.deskhand.server.console.WebConsole;
import dev.deskhand.server.timeline.CallTimeline;
import dev.deskhand.ui.imaging.ImageCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Every part of Deskhand, wired together. Making one starts nothing and loads no driver. */
public final class AssembledProduct implements AutoCloseable {
    private final ChildProcesses children = new ChildProcesses();
    private final EventPublisher events = new EventPublisher();
    private final OutputFolders outputs = new OutputFolders(OutputFolders.DEFAULT_CAP_BYTES);
    private final ImageCodec imaging = new ImageCodec();
    private final AgentParts agentParts = new AgentParts(children, events);
    private final GraphFamily graphs;
    private final ComputerFamily computer;
    private final BrowserFamily browser;
    private final Toolbox toolbox;

    public AssembledProduct() {
        this(List.of(), UnaryOperator.identity());
    }

    /** The observers see every call before anything else does. {@code drivers} may add kinds of desktop to this platform's. */
    public AssembledProduct(List<Interceptor> observers, UnaryOperator<DesktopDrivers> drivers) {
        computer =
                new ComputerFamily(drivers.apply(PlatformDrivers.create(children, outputs)), imaging, outputs, events);
        browser = new BrowserFamily(children, outputs, new DesktopScreens(computer::sessions));
        var historyServers = new HistoryServerPool(children);
        var threads = new LiveThreads();
        var attribution = new SubAgentRoles(historyServers, agentParts.roles());
        var codex = new CodexSessionFamily(children, historyServers, threads);
        graphs = new GraphFamily(
                new CodexWorkerPool(children, threads),
                agentParts.roles(),
                attribution,
                caller -> agentParts.extensions(caller).topologies(),
                new GraphAnnouncer(events, agentParts.notifier())::announce);
        var recorder = new FlowRecorder(() -> List.of(computer.stepRecorder(), browser.stepRecorder()), outputs);
        List<ToolFamily> families = List.of(
                computer,
                browser,
                new LspFamily(children),
                codex,
                graphs,
                new BatchFamily(),
                agentParts.family(),
                new SignalTool(agentParts.roles()),
                recorder);
        var interceptors = new ArrayList<>(observers);
        interceptors.add(new CallEventInterceptor(events));
        interceptors.addAll(agentParts.interceptors(attribution));
        toolbox = new Toolbox(families, interceptors, List.of(computer.emergencyStop(), recorder));
    }

    /** A product that also closes when the process ends, by a signal or otherwise. */
    public static AssembledProduct forProcess() {
        var product = new AssembledProduct();
        Runtime.getRuntime().addShutdownHook(new Thread(product::close, "shutdown"));
        return product;
    }

    public Toolbox toolbox() {
        return toolbox;
    }

    public AgentParts agentParts() {
        return agentParts;
    }

    public ChildProcesses children() {
        return children;
    }

    public GraphService graphs(Caller person) {
        return graphs.graphs(person.folders());
    }

    public EventPublisher events() {
        return events;
    }

    /** A console that shows every caller's sessions, pages and graphs to this person. */
    public WebConsole console(CallTimeline timeline, Caller person) {
        Supplier<List<WatchedPage>> pages = () -> browser.views().stream()
                .map(view -> new WatchedPage(view.caller(), view.page(), view.title(), view.frame()))
                .toList();
        var drawn = new ConsoleGraphs(graphs(person), person);
        return new WebConsole(toolbox, sessions(), imaging, events, timeline, pages, drawn, person);
    }

    public DesktopSessions sessions() {
        return computer.sessions();
    }

    public ImageCodec imaging() {
        return imaging;
    }

    @Override
    public synchronized void close() {
        toolbox.close();

        agentParts.close();
        children.close();
    }
}
