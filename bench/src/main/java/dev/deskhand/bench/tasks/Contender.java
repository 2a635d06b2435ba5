package dev.deskhand.bench.tasks;

import dev.deskhand.bench.measure.Peer;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.Scratch;

/** The products that do tasks, each started in the way that costs it least. */
enum Contender {
    DESKHAND("Deskhand"),
    XA11Y(Peer.XA11Y.toString()),
    COMPUTER_USE(Peer.COMPUTER_USE.toString()),
    AGENT_BROWSER(Peer.AGENT_BROWSER.toString()),
    PLAYWRIGHT(Peer.PLAYWRIGHT.toString()),
    DEVTOOLS(Peer.DEVTOOLS.toString());

    private final String title;

    Contender(String title) {
        this.title = title;
    }

    McpProcess start(Scratch scratch, Environment environment) {
        String chromium = environment.program("chromium").orElseThrow().toString();
        return switch (this) {
            case DESKHAND -> {
                scratch.configure("browser: {executable: " + chromium + "}");
                yield McpProcess.deskhand(scratch, environment);
            }
            case XA11Y -> Peer.XA11Y.start(scratch, environment, "mcp");
            case COMPUTER_USE -> Peer.COMPUTER_USE.start(scratch, environment);
            case AGENT_BROWSER -> Peer.agentBrowser(scratch, "--tools", "all");
            case PLAYWRIGHT ->
                Peer.PLAYWRIGHT.start(
                        scratch,
                        environment,
                        "--headless",
                        "--isolated",
                        "--no-sandbox",
                        "--codegen",
                        "none",
                        "--snapshot-mode",
                        "none",
                        "--executable-path",
                        chromium);
            case DEVTOOLS ->
                Peer.DEVTOOLS.start(
                        scratch,
                        environment.with("CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS", "1"),
                        "--headless",
                        "--isolated",
                        "--no-usage-statistics",
                        "--no-performance-crux",
                        "--chrome-arg=--no-sandbox",
                        "--executablePath",
                        chromium);
        };
    }

    void stop(McpProcess server) {
        if (this == AGENT_BROWSER) {
            // Its browser belongs to a daemon that would outlive it.
            server.call("agent_browser_close", "{}");
        }
        server.close();
    }

    @Override
    public String toString() {
        return title;
    }
}
