package dev.deskhand.acceptance.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.testkit.TestArguments;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.JsonNode;

/** A program that takes and gives one JSON value to a line. */
public final class JsonLinesTestProcess implements AutoCloseable {
    private final ChildProcess child;
    private final BlockingQueue<JsonNode> heard = new LinkedBlockingQueue<>();

    public JsonLinesTestProcess(ChildProcess child) {
        this.child = child;
        Thread.ofPlatform().daemon().start(() -> {
            try (var lines = new BufferedReader(new InputStreamReader(child.output(), UTF_8))) {
                lines.lines()
                        .filter(line -> line.startsWith("{"))
                        .map(Json::parse)
                        .forEach(heard::add);
            } catch (IOException | UncheckedIOException _) {
                // The program has ended.
            }
        });
    }

    /** Sends a value that is written as in {@link TestArguments#of}. */
    public void say(String template, Object... values) {
        try {
            child.input().write((Json.write(TestArguments.of(template, values)) + "\n").getBytes(UTF_8));
            child.input().flush();
        } catch (IOException e) {
            throw new UncheckedIOException(child.lastErrors(20), e);
        }
    }

    /** The next value with one of those texts at that JSON pointer. Others are dropped. */
    public JsonNode until(String pointer, String... texts) {
        try {
            for (JsonNode next = heard.poll(90, TimeUnit.SECONDS);
                    next != null;
                    next = heard.poll(90, TimeUnit.SECONDS)) {
                if (List.of(texts).contains(next.at(pointer).asString(""))) {
                    return next;
                }
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        throw new AssertionError("no line had " + List.of(texts) + " at " + pointer + ": " + child.lastErrors(20));
    }

    @Override
    public void close() {
        child.close();
    }
}
