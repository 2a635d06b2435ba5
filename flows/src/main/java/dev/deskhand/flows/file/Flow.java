package dev.deskhand.flows.file;

import dev.deskhand.core.failure.Failure;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/**
 * A flow as it was read.
 *
 * @param inputs each input's default, if it has one
 */
public record Flow(String name, Map<String, Optional<String>> inputs, List<Entry> steps) {
    /** The format that is written, and the newest that is read. */
    public static final int VERSION = 1;

    public static final int MOST_STEPS = 2000;

    /**
     * One step, with its inputs still unfilled.
     *
     * @param lines the line of each argument
     */
    public record Entry(int line, String tool, ObjectNode arguments, Map<String, Integer> lines) {}

    /** A failure that names its place in the file. */
    public Failure wrong(int line, String problem, String cure) {
        return Failure.invalid(name + " line " + line + ": " + problem, cure);
    }
}
