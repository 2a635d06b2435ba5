package dev.deskhand.app.cli;

import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import dev.deskhand.flows.file.Flow;
import dev.deskhand.flows.file.FlowReader;
import dev.deskhand.flows.replay.FlowReplay;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Run a flow that flow_record saved, with no model.",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:Every step worked.",
            "1:A step no longer fits, or the file cannot be read.",
            "2:Wrong command line, flow or inputs; nothing was done.",
            "4:A step may or may not have taken effect."
        })
final class ReplayCommand extends Subcommand {
    private static final int LONGEST_WAIT_MS = 120_000;

    @Parameters(paramLabel = "FILE", description = "The flow's YAML file.")
    private Path file = Path.of("");

    @Option(
            names = "--input",
            paramLabel = "NAME=TEXT",
            description = "An input's text. Can be repeated. For a secret, set DESKHAND_INPUT_<NAME> instead.")
    private List<String> given = new ArrayList<>();

    @Option(
            names = "--timeout-ms",
            paramLabel = "N",
            description = "How long each step waits for what it names. Default: 10000.")
    private int timeoutMs = 10_000;

    @Option(names = "--sandbox", description = "Work on a private desktop, and refuse the real one.")
    private boolean sandbox;

    @Override
    public Integer call() {
        if (timeoutMs < 1 || timeoutMs > LONGEST_WAIT_MS) {
            throw Failure.invalid("--timeout-ms is " + timeoutMs, "give 1 to " + LONGEST_WAIT_MS);
        }
        Flow flow = FlowReader.read(terminal.directory().resolve(file));
        PrintStream out = terminal.text();
        try (AssembledProduct product = AssembledProduct.forProcess()) {
            Caller caller =
                    terminal.caller("replay-" + ProcessHandle.current().pid()).sandboxOnly(sandbox);
            var replay =
                    new FlowReplay(flow, inputs(flow), product.toolbox().connect(caller), Duration.ofMillis(timeoutMs));
            Optional<FlowReplay.FailedStep> misfit = replay.run(step -> out.println("ok  " + describe(step)));
            misfit.ifPresentOrElse(
                    found -> report(found, flow),
                    () -> out.println("All " + flow.steps().size() + " steps worked."));
            return misfit.map(found -> found.code() == Code.EFFECT_UNKNOWN ? 4 : 1)
                    .orElse(0);
        }
    }

    private Map<String, String> inputs(Flow flow) {
        var inputs = new HashMap<String, String>();
        for (String name : flow.inputs().keySet()) {
            inputs.compute(name, (_, _) -> terminal.environment().variables().get(FlowReplay.variableOf(name)));
        }
        for (String pair : given) {
            String[] parts = pair.split("=", 2);
            if (parts.length < 2) {
                throw Failure.invalid("an --input has no = in it", "write it like --input city=Oslo");
            }
            inputs.put(parts[0], parts[1]);
        }
        return inputs;
    }

    private void report(FlowReplay.FailedStep failed, Flow flow) {
        PrintStream err = terminal.err();
        err.println("Error: " + failed.code().wireName() + ": step " + failed.number() + " of "
                + flow.steps().size() + " (" + flow.name() + " line "
                + failed.step().line() + ") no longer fits, and the steps before it have happened.");
        err.println("  Step:    " + describe(failed.step()));
        err.println("  Cause:   " + Texts.oneLine(failed.cause()));
        err.println("  Picture: " + Texts.oneLine(placeOf(failed.picture())));
    }

    private String placeOf(Result picture) {
        if (picture.images().isEmpty()) {
            return "none (" + picture.text() + ")";
        } else if (picture.metadata().get("path") instanceof String saved) {
            return saved;
        }
        return terminal.save("replay", picture.images().getFirst()).toString();
    }

    /** As it is written, and so without the inputs' texts. */
    private static String describe(Flow.Entry step) {
        String arguments = step.arguments().properties().stream()
                .map(entry -> " " + entry.getKey() + "="
                        + (entry.getValue().isString() ? entry.getValue().stringValue() : entry.getValue()))
                .collect(Collectors.joining());
        return Texts.oneLine(Texts.cut(step.tool() + arguments, 300));
    }
}
