package dev.deskhand.app.cli;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Utf8;
import dev.deskhand.core.tool.Result;
import dev.deskhand.server.mcp.McpStdioTransport;
import java.io.IOException;
import java.io.PrintStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        description = "Call one tool through the shared runtime. Calls in one folder share their sessions.",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:The call worked.",
            "1:The tool failed.",
            "2:Wrong command line, tool name or arguments.",
            "3:The runtime cannot be reached; nothing was done.",
            "4:The call may or may not have taken effect."
        })
final class CallCommand extends Subcommand {
    @Parameters(
            index = "0",
            paramLabel = "TOOL",
            completionCandidates = ToolNameCompletions.class,
            description = "A name from `deskhand tools`.")
    private String tool = "";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "JSON",
            description = "The arguments, like '{\"x\": 10, \"y\": 20}'; - reads them from standard input.")
    private String arguments = "";

    @Option(names = "--json", description = "Print {ok, text, metadata, images}, for failures too.")
    private boolean json;

    @Option(names = "--role", paramLabel = "ID", description = "Make the call under this role's tool policy.")
    private @Nullable String role;

    @Option(names = "--sandbox", description = "Work on a private desktop, and refuse the real one.")
    private boolean sandbox;

    @Override
    public Integer call() throws IOException {
        Result result;
        try {
            JsonNode params =
                    Json.object().put("name", tool).set("arguments", Json.arguments(written(), "the argument text"));
            result = resultOf(new RuntimeRequest(terminal, sandbox, role).send("tools/call", params));
        } catch (Failure failure) {
            result = Result.of(failure);
        }
        if (json) {
            terminal.text().println(Json.write(result.toJson()));
        } else {
            show(result);
        }
        return result.ok() ? 0 : Terminal.exitCode(codeOf(result));
    }

    private String written() throws IOException {
        if (!arguments.equals("-")) {
            return arguments;
        }
        byte[] bytes = terminal.in().readNBytes(McpStdioTransport.MAX_LINE_BYTES + 1);
        if (bytes.length > McpStdioTransport.MAX_LINE_BYTES) {
            throw Failure.invalid("the arguments are larger than 16 MiB", "send less at a time");
        }
        try {
            return Utf8.decode(bytes, "standard input");
        } catch (Utf8.MalformedException e) {
            throw e.toFailure();
        }
    }

    /** Pages and programs choose some of this text, and must not be able to steer the terminal with it. */
    private void show(Result result) {
        PrintStream out = result.ok() ? terminal.text() : terminal.err();
        out.println(result.text().replaceAll("[\\p{Cc}&&[^\\n\\t]]", " "));
        if (result.metadata().get("path") == null) {
            result.images().forEach(image -> out.println("Image: " + terminal.save("call", image)));
        }
    }

    /** A failure crosses the socket as MCP carries it: as text, with its code in the metadata. */
    private static Code codeOf(Result failed) {
        return Stream.of(Code.values())
                .filter(code -> code.wireName().equals(failed.metadata().get("code")))
                .findFirst()
                .orElse(Code.INTERNAL_ERROR);
    }

    private static Result resultOf(JsonNode reply) {
        var metadata = new LinkedHashMap<String, @Nullable Object>();
        reply.path("_meta")
                .path("deskhand/metadata")
                .forEachEntry((key, value) -> metadata.put(key, Json.MAPPER.treeToValue(value, Object.class)));
        List<Result.Image> images = reply.path("content")
                .valueStream()
                .filter(block -> block.has("data"))
                .map(block -> new Result.Image(
                        block.path("mimeType").asString(), block.path("data").binaryValue()))
                .toList();
        return new Result(reply.path("content").path(0).path("text").asString(""), metadata, images);
    }
}
