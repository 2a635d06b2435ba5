package dev.deskhand.acceptance.runtime;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.core.tool.ToolFamily;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;

/** Tools that show what a transport carried, and those that the conformance suite asks a server to have. */
final class FixtureTools implements ToolFamily {
    record None() {}

    record Said(@Arg(verbatim = true) String text) {}

    final Semaphore waiting = new Semaphore(0);
    final Semaphore cancelled = new Semaphore(0);
    final List<String> released = new CopyOnWriteArrayList<>();

    @Override
    public String name() {
        return "test";
    }

    @Override
    public Optional<String> gateKey() {
        return Optional.of("testUse");
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                Tool.of(
                        "test_echo",
                        Tool.Effect.READS,
                        "Repeats.",
                        Said.class,
                        (said, call) -> Result.of(said.text())
                                .with("caller", call.caller().id())),
                tool("test_wait", this::waitForCancellation),
                tool("test_simple_text", _ -> Result.of("This is a simple text response for testing.")),
                tool("test_image_content", _ -> Result.of("A picture.").with(new Result.Image("image/png", pixel()))),
                tool("test_error_handling", _ -> {
                    throw new Failure(Code.NOT_SUPPORTED, "this tool always fails", "call another");
                }),
                tool("test_tool_with_progress", call -> {
                    IntStream.of(0, 50, 100).forEach(done -> {
                        call.progress().report(done, 100, "working");
                        call.deadline().sleep(Duration.ofMillis(50), "pacing the reports");
                    });
                    return Result.of("Done.");
                }));
    }

    @Override
    public void release(Caller caller) {
        released.add(caller.id());
    }

    private Result waitForCancellation(Call call) {
        waiting.release();
        try {
            return call.deadline().await(new CompletableFuture<Result>(), "waiting");
        } finally {
            call.deadline().cancellation().reason().ifPresent(_ -> cancelled.release());
        }
    }

    private static Tool<None> tool(String name, Function<Call, Result> work) {
        return Tool.of(name, Tool.Effect.READS, "A fixture.", None.class, (_, call) -> work.apply(call));
    }

    private static byte[] pixel() {
        var bytes = new ByteArrayOutputStream();
        try {
            ImageIO.write(new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB), "png", bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
