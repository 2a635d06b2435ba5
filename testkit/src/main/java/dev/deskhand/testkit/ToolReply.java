package dev.deskhand.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.tool.Result;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import javax.imageio.ImageIO;
import tools.jackson.databind.JsonNode;

/** A tool's result as a client sees it, whichever way it came. */
public record ToolReply(boolean ok, String text, JsonNode metadata, List<Result.Image> images) {
    public static ToolReply of(Result result) {
        return new ToolReply(result.ok(), result.text(), Json.tree(result.metadata()), result.images());
    }

    /** Reads the {@code result} of an MCP {@code tools/call}. */
    public static ToolReply ofMcp(JsonNode result) {
        JsonNode content = result.path("content");
        return new ToolReply(
                !result.path("isError").asBoolean(false),
                content.path(0).path("text").asString(""),
                result.path("_meta").path("deskhand/metadata"),
                content.valueStream()
                        .filter(block -> block.path("type").asString().equals("image"))
                        .map(block -> new Result.Image(
                                block.path("mimeType").asString(),
                                Base64.getDecoder().decode(block.path("data").asString())))
                        .toList());
    }

    /** Reads the body of a REST reply, or what {@code deskhand call --json} prints. */
    public static ToolReply ofRest(JsonNode body) {
        return new ToolReply(
                body.required("ok").asBoolean(),
                body.required("text").asString(),
                body.required("metadata"),
                body.required("images")
                        .valueStream()
                        .map(image -> new Result.Image(
                                image.path("mime").asString(),
                                image.path("data").binaryValue()))
                        .toList());
    }

    /** Asserts that the call worked. */
    public ToolReply succeeded() {
        assertThat(ok).as("the call succeeds, but it said: %s", text).isTrue();
        return this;
    }

    /** Asserts that the call failed with the code, in its text and in its metadata. */
    public ToolReply failedWith(String code) {
        assertThat(text).startsWith("Error: " + code + ": ");
        assertThat(ok).isFalse();
        assertThat(string("code")).isEqualTo(code);
        return this;
    }

    public String string(String key) {
        return metadata.required(key).asString();
    }

    public long number(String key) {
        return metadata.required(key).asLong();
    }

    /** The first image, decoded. */
    public BufferedImage picture() {
        try {
            return ImageIO.read(new ByteArrayInputStream(images.getFirst().data()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
