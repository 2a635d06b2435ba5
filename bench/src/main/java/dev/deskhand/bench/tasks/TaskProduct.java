package dev.deskhand.bench.tasks;

import dev.deskhand.bench.measure.PeerProduct;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;

/** The products that do tasks, each started in the way that costs it least. */
enum TaskProduct {
    DESKHAND("Deskhand"),
    XA11Y(PeerProduct.XA11Y.toString()),
    COMPUTER_USE(PeerProduct.COMPUTER_USE.toString()),
    AGENT_BROWSER(PeerProduct.AGENT_BROWSER.toString()),
    PLAYWRIGHT(PeerProduct.PLAYWRIGHT.toString()),
    DEVTOOLS(PeerProduct.DEVTOOLS.toString());

    private final String title;

    TaskProduct(String title) {
        this.title = title;
    }

    McpProcess start(ScratchUser scratch, Environment environment) {
        String chromium = environment.program("chromium").orElseThrow().toString();
        return switch (this) {
            case DESKHAND -> {
                scratch.configure("browser: {executable: " + chromium + "}");
                yield McpProcess.deskhand(scratch, environment);
            }
            case XA11Y -> PeerProduct.XA11Y.start(scratch, environment, "mcp");
            case COMPUTER_USE -> PeerProduct.COMPUTER_USE.start(scratch, environment);
            case AGENT_BROWSER -> PeerProduct.agentBrowser(scratch, "--tools", "all");
            case PLAYWRIGHT ->
                PeerProduct.PLAYWRIGHT.start(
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
                PeerProduct.DEVTOOLS.start(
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
