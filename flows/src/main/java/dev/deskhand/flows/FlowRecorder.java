package dev.deskhand.flows;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.flow.FlowStep;
import dev.deskhand.core.flow.StepRecorder;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.storage.OutputFolders;
import dev.deskhand.core.storage.WorkspacePath;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.text.Utf8;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.CallOrdering;
import dev.deskhand.core.tool.Interceptor;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.core.tool.ToolFamily;
import dev.deskhand.flows.file.FlowWriter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code flow_record}, and the interceptor through which it sees the other families' calls. That costs nothing until a recording starts. */
public final class FlowRecorder implements ToolFamily, Interceptor {
    enum Action {
        START,
        SAVE
    }

    record Order(
            @Arg Action action,

            @Arg(value = "A .yaml file in the workspace", min = 0, max = 1000) @Nullable
            String path) {}

    private final Supplier<List<StepRecorder>> recorders;
    private final OutputFolders outputs;
    private final Map<String, FlowRecording> byCaller = new ConcurrentHashMap<>();

    /** {@code recorders} makes a fresh set for each recording. */
    public FlowRecorder(Supplier<List<StepRecorder>> recorders, OutputFolders outputs) {
        this.recorders = recorders;
        this.outputs = outputs;
    }

    @Override
    public String name() {
        return "flow";
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(Tool.of(
                        "flow_record",
                        Tool.Effect.ADDS,
                        "Record your desktop and browser actions for `deskhand replay`. Finds and waits become its checks. save with no start saves the last computer_run.",
                        Order.class,
                        (order, call) -> order.action == Action.START ? start(order, call) : save(order, call))
                .in((arguments, _) -> recorders.get().stream()
                        .map(one -> one.starter().ordering(arguments))
                        .reduce(CallOrdering.NONE, CallOrdering::and)));
    }

    @Override
    public Result intercept(Call call, Chain chain) {
        FlowRecording recording = byCaller.get(call.caller().id());
        return recording == null ? chain.proceed(call) : recording.around(call, chain);
    }

    @Override
    public void release(Caller caller) {
        byCaller.remove(caller.id());
    }

    private Result start(Order order, Call call) {
        if (order.path != null) {
            var _ = fileAt(order.path, call);
        }
        boolean replaced = byCaller.put(call.caller().id(), new FlowRecording(recorders.get(), order.path)) != null;
        return Result.of((replaced ? "The unsaved recording was dropped. " : "")
                        + "Recording. End with a computer_find or browse_wait that shows the outcome, then save.")
                .with("recording", true);
    }

    private Result save(Order order, Call call) {
        FlowRecording recording = byCaller.get(call.caller().id());
        List<FlowStep> steps = recording != null
                ? recording.steps(call)
                : recorders.get().stream()
                        .flatMap(recorder -> recorder.lastRun(call).stream())
                        .toList();
        if (steps.isEmpty()) {
            throw recording != null
                    ? Failure.invalid("no step has been recorded yet", "act on a desktop or a page first")
                    : Failure.invalid(
                            "nothing is being recorded, and your last computer_run, if any, is not done or took no step",
                            "call flow_record with action start");
        }
        String path = order.path != null || recording == null ? order.path : recording.path();
        Path file = path != null
                ? fileAt(path, call)
                : outputs.folder(call.caller().workspace(), "flows").resolve("flow-" + outputs.freshName() + ".yaml");
        var writer = new FlowWriter(steps);
        var _ = outputs.saveAs(file, writer.text().getBytes(UTF_8));
        byCaller.remove(call.caller().id());
        Result result = Result.of("Saved " + steps.size() + " steps to " + file + ". Run it with: deskhand replay FILE"
                        + writer.withheld().stream()
                                .map(name -> " --input " + name + "=TEXT")
                                .collect(Collectors.joining()))
                .with(Map.of(
                        "path", file.toString(), "steps", steps.size(), "inputs", writer.inputs(), "recording", false));
        for (String remark : steps.stream()
                .map(FlowStep::remark)
                .filter(text -> !text.isEmpty())
                .distinct()
                .limit(10)
                .toList()) {
            result = result.plusLine("Note: " + remark + ".");
        }
        return result;
    }

    private static Path fileAt(String path, Call call) {
        Path file = WorkspacePath.forOutput(call.caller().workspace(), path, List.of(".yaml", ".yml"));
        if (Files.exists(file) && !isFlow(file)) {
            throw Failure.invalid(Texts.quote(path) + " exists and is not a saved flow", "choose another path");
        }
        return file;
    }

    private static boolean isFlow(Path file) {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(128), UTF_8)
                    .replace(Utf8.BYTE_ORDER_MARK, "")
                    .startsWith(FlowWriter.HEADING);
        } catch (IOException _) {
            return false;
        }
    }
}
