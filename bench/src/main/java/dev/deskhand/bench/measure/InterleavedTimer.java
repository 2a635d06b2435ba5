package dev.deskhand.bench.measure;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ToolReply;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Times contenders in turn, round after round, so that whatever else the machine does hits them all alike. */
public final class InterleavedTimer {
    /** Does the work once and returns the milliseconds that count. */
    public interface Round {
        double run();
    }

    private final Map<String, Round> contenders = new LinkedHashMap<>();
    private Runnable prepare = () -> {};

    /** Adds a contender that says itself which part of its time counts. */
    public InterleavedTimer lap(String name, Round lap) {
        contenders.put(name, lap);
        return this;
    }

    /** Adds a contender that is timed as a whole. */
    public InterleavedTimer add(String name, Runnable work) {
        return lap(name, () -> millis(work));
    }

    /** Runs before every lap, untimed. */
    public InterleavedTimer before(Runnable step) {
        prepare = step;
        return this;
    }

    /** Each contender's median in milliseconds. The one that goes first changes with every round. */
    public Map<String, Double> medians(int warmUps, int rounds) {
        var names = new ArrayList<>(contenders.keySet());
        var times = new HashMap<String, List<Double>>();
        for (int round = -warmUps; round < rounds; round++) {
            for (String name : names) {
                prepare.run();
                double millis = requireNonNull(contenders.get(name)).run();
                if (round >= 0) {
                    times.computeIfAbsent(name, _ -> new ArrayList<>()).add(millis);
                }
            }
            Collections.rotate(names, 1);
        }
        var medians = new LinkedHashMap<String, Double>();
        contenders.keySet().forEach(name -> medians.put(name, median(requireNonNull(times.get(name)))));
        return medians;
    }

    public static double millis(Runnable work) {
        long began = System.nanoTime();
        work.run();
        return (System.nanoTime() - began) / 1e6;
    }

    /** The time from a tool's request to the last byte of its reply. A reply that is a failure ends the run. */
    public static double call(McpProcess server, String tool, JsonNode arguments) {
        ObjectNode params = Json.object().put("name", tool).set("arguments", arguments);
        long began = System.nanoTime();
        byte[] reply = server.exchange("tools/call", params).join();
        double millis = (System.nanoTime() - began) / 1e6;
        ToolReply.ofMcp(Json.MAPPER.readTree(reply).required("result")).succeeded();
        return millis;
    }

    public static double median(List<Double> values) {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }

    /** The time from starting a server until it has listed its tools. */
    public static double toToolList(Supplier<McpProcess> start) {
        long began = System.nanoTime();
        try (McpProcess server = start.get()) {
            assertThat(server.tools()).isNotEmpty();
            return (System.nanoTime() - began) / 1e6;
        }
    }
}
