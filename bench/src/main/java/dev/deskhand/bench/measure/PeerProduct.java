package dev.deskhand.bench.measure;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The products that we measure against. Each is installed from npm on first use, outside the source tree. */
public enum PeerProduct {
    XA11Y("xa11y", "@crowecawcaw/xa11y", "0.15.4", "bin/xa11y.js"),
    COMPUTER_USE("computer-use-mcp", "computer-use-mcp", "1.8.0", "dist/main.js"),
    AGENT_BROWSER("agent-browser", "agent-browser", "0.41.2", "bin/agent-browser-linux-x64"),
    PLAYWRIGHT("Playwright MCP", "@playwright/mcp", "0.0.86", "cli.js"),
    DEVTOOLS("chrome-devtools-mcp", "chrome-devtools-mcp", "1.13.0", "out/Default/gen/src/bin/chrome-devtools-mcp.js");

    private final String title;
    private final String name;
    private final String version;
    private final String entry;

    PeerProduct(String title, String name, String version, String entry) {
        this.title = title;
        this.name = name;
        this.version = version;
        this.entry = entry;
    }

    /** The file that starts it. */
    public Path entry(ScratchUser scratch) {
        Path folder = Path.of(System.getProperty("deskhand.peers")).resolve(name.replace('/', '-') + "-" + version);
        Path file = folder.resolve("node_modules").resolve(name).resolve(entry);
        if (!Files.exists(file)) {
            System.err.println("Installing " + name + " " + version + " into " + folder);
            scratch.run(
                    new Environment(System.getenv()),
                    "npm",
                    "install",
                    "--ignore-scripts",
                    "--prefix",
                    folder.toString(),
                    name + "@" + version);
        }
        return file;
    }

    /** Starts it under Node, without greeting it. */
    public McpProcess spawn(ScratchUser scratch, Environment environment, String... arguments) {
        String[] command = Stream.concat(Stream.of("node", entry(scratch).toString()), Stream.of(arguments))
                .toArray(String[]::new);
        return new McpProcess(scratch.start(environment.with("DO_NOT_TRACK", "1"), command));
    }

    /** Starts it and greets it. */
    public McpProcess start(ScratchUser scratch, Environment environment, String... arguments) {
        McpProcess server = spawn(scratch, environment, arguments);
        server.initialize();
        return server;
    }

    /** Starts and greets the one peer that is no Node program. Call {@code agent_browser_close} before closing it. */
    public static McpProcess agentBrowser(ScratchUser scratch, String... flags) {
        Path program = AGENT_BROWSER.entry(scratch);
        var _ = program.toFile().setExecutable(true);
        Environment environment = scratch.environment()
                .with(
                        "AGENT_BROWSER_EXECUTABLE_PATH",
                        scratch.environment().program("chromium").orElseThrow().toString())
                .with("AGENT_BROWSER_ARGS", "--no-sandbox,--disable-background-networking")
                .with("AGENT_BROWSER_IDLE_TIMEOUT_MS", "60000")
                .with("DO_NOT_TRACK", "1");
        String[] command = Stream.concat(Stream.of(program.toString(), "mcp"), Stream.of(flags))
                .toArray(String[]::new);
        var server = new McpProcess(scratch.start(environment, command));
        server.initialize();
        return server;
    }

    @Override
    public String toString() {
        return title;
    }
}
