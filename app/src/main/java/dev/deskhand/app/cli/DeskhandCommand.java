package dev.deskhand.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.app.runtime.Installation;
import dev.deskhand.core.failure.Failure;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Set;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The top of the command line. */
@Command(
        name = "deskhand",
        description = "Gives AI agents a desktop, a browser and language servers through one set of tools.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT)
public final class DeskhandCommand {
    private DeskhandCommand() {}

    /** Returns the exit code: 0 for success, 2 for a wrong command line, else as {@link Terminal#exitCode} says. */
    public static int run(Terminal terminal, String... arguments) {
        return describe(terminal, arguments).execute(arguments);
    }

    static CommandLine describe(Terminal terminal, String... arguments) {
        var commands = new LinkedHashMap<String, Supplier<Object>>();
        commands.put("demo", () -> new DemoCommand().at(terminal));
        commands.put("mcp", () -> new McpCommand().at(terminal));
        commands.put("serve", () -> new ServeCommand().at(terminal));
        commands.put("call", () -> new CallCommand().at(terminal));
        commands.put("tools", () -> new ToolsCommand().at(terminal));
        commands.put("executor", () -> new ExecutorCommand().at(terminal));
        commands.put("replay", () -> new ReplayCommand().at(terminal));
        commands.put("iii", () -> new IiiCommand().at(terminal));
        commands.put("install", () -> new InstallCommand().at(terminal));
        commands.put("hook", () -> new HookCommand().at(terminal));
        commands.put("console", () -> new ConsoleCommand().at(terminal));
        commands.put("graphs", () -> new GraphsCommand().at(terminal));
        commands.put("pause", () -> new PauseCommand().at(terminal));
        commands.put("resume", () -> new ResumeCommand().at(terminal));
        commands.put("doctor", () -> new DoctorCommand(terminal));
        commands.put("notify", () -> new NotifyCommand().at(terminal));
        commands.put("trust", () -> new TrustCommand(terminal));
        commands.put("completion", () -> new CompletionCommand().at(terminal));
        // Describing a command takes reflection, so only the one that is named gets described.
        if (arguments.length > 0 && commands.containsKey(arguments[0])) {
            commands.keySet().retainAll(Set.of(arguments[0]));
        }
        var line = new CommandLine(new DeskhandCommand());
        line.getCommandSpec().version("deskhand " + Installation.version());
        commands.forEach((name, command) -> line.addSubcommand(name, command.get()));
        return line.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOut(new PrintWriter(terminal.out(), true, UTF_8))
                .setErr(new PrintWriter(terminal.err(), true, UTF_8))
                .setExecutionExceptionHandler((problem, _, _) -> {
                    if (!(problem instanceof Failure failure)) {
                        throw problem;
                    }
                    return terminal.report(failure);
                });
    }
}
