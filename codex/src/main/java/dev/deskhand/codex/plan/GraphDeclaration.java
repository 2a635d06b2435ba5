package dev.deskhand.codex.plan;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.schema.Arg;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Version 3 of the declaration, as it is written. Its parts are not yet checked against each other. */
public record GraphDeclaration(
        @Arg(min = 3, max = 3) int version,
        @Arg(max = 128) String name,
        @Arg(min = 1, max = MAX_NODES) List<Node> nodes,
        @Arg(max = 10 * MAX_NODES) List<Edge> edges,
        @Arg(orElse = "[]", max = MAX_NODES) List<Loop> loopGroups,
        @Arg(orElse = "{}") Budget budget,
        @Arg @Nullable Policy completionPolicy) {

    static final int MAX_NODES = 1000;
    static final int MAX_PROMPT_CHARS = 100_000;

    /** @param inputs absent for the results that start the node */
    public record Node(
            @Arg(max = 128) String id,
            @Arg(max = 256) String agent,
            @Arg(max = MAX_PROMPT_CHARS) String prompt,
            @Arg(min = 1, max = 64) List<Outcome> outcomes,
            @Arg(orElse = "{}") NodeBudget budget,
            @Arg(max = MAX_NODES) @Nullable List<Input> inputs,
            @Arg(orElse = "{}") Join join,
            @Arg(orElse = "{}") Completion completion,
            @Arg(name = "contractRef") @Nullable ObjectNode contractRef,
            @Arg(orElse = "[]") List<String> tools,
            @Arg(name = "toolPresentation") @Nullable ObjectNode toolPresentation) {

        public Optional<Outcome> outcome(String wanted) {
            return outcomes.stream().filter(one -> one.id().equals(wanted)).findFirst();
        }

        public List<Input> namedInputs() {
            return inputs == null ? List.of() : inputs;
        }

        public List<String> outcomeIds() {
            return outcomes.stream().map(Outcome::id).toList();
        }
    }

    public record Outcome(
            @Arg(max = 128) String id,
            @Arg @Nullable Data data,
            @Arg(orElse = "[]", max = 16) List<Requirement> acceptance) {}

    public record Data(
            @Arg(max = 128) String schema,
            @Arg(orElse = "1", min = 1) int version) {}

    public record Requirement(
            @Arg(max = 128) String validator,
            @Arg(orElse = "1", min = 1) int version) {}

    /** @param timeoutMs 0 for no watchdog */
    public record NodeBudget(
            @Arg(orElse = "0", min = 0, max = 30L * 24 * 3_600_000)
            long timeoutMs) {}

    /** @param when if set, the input is passed only where that result started the node */
    public record Input(
            @Arg String from,
            @Arg String outcome,
            @Arg @Nullable When when) {}

    public enum When {
        TRIGGERED
    }

    public record Join(
            @Arg(orElse = "all") Strategy strategy,
            @Arg(min = 1) @Nullable Integer quorum) {

        /** How many of that many sources must have arrived. */
        public int needs(int sources) {
            return switch (strategy) {
                case ALL -> sources;
                case ANY -> 1;
                case QUORUM -> requireNonNull(quorum);
            };
        }
    }

    public enum Strategy {
        ALL,
        ANY,
        QUORUM
    }

    /** @param outcome what a turn that ends well settles, where the mode is natural */
    public record Completion(
            @Arg(orElse = "explicit") Mode mode,
            @Arg @Nullable String outcome) {}

    public enum Mode {
        EXPLICIT,
        NATURAL
    }

    public record Edge(
            @Arg String from, @Arg String to, @Arg String outcome) {}

    /** @param maxTraversals how often the continuation outcome may send work round again */
    public record Loop(
            @Arg(max = 128) String id,
            @Arg(min = 1, max = MAX_NODES) List<String> nodes,
            @Arg(min = 1, max = 10_000) int maxTraversals,
            @Arg String continuationOutcome,
            @Arg String exitOutcome,
            @Arg @Nullable Stall progress) {}

    /** @param subject the member of the continuation's data that must change; absent for all of the data */
    public record Stall(
            @Arg(orElse = Stall.EVALUATOR) String evaluator,
            @Arg(orElse = "1", min = 1, max = 1) int version,
            @Arg @Nullable String subject,
            @Arg(min = 1) int maxUnchanged) {
        static final String EVALUATOR = "revision-token";
    }

    public record Budget(@Arg(min = 0) @Nullable Integer maxExecutions) {}

    public record Policy(
            @Arg(max = 128) String id, @Arg @Nullable String revision) {}
}
