package dev.deskhand.bench.soak;

import dev.deskhand.core.text.Texts;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;

/** How each call ended. A fault is also printed as it happens. */
final class SoakOutcomes {
    enum Outcome {
        /** A success that its target confirms. */
        CONFIRMED,
        /** Input that was sent just as its target was killed, which therefore cannot tell. */
        WITNESS_KILLED,
        /** A coded failure after a kill of something that the call needs. */
        EXCUSED_FAILURE,
        UNEXCUSED_FAILURE,
        WRONG_SUCCESS,
        /** No reply, or one that answers no request. */
        LOST_REPLY
    }

    private final Map<Outcome, LongAdder> outcomes = new ConcurrentHashMap<>();
    private final Map<String, Long> codes = new ConcurrentSkipListMap<>();

    void add(Outcome outcome) {
        outcomes.computeIfAbsent(outcome, _ -> new LongAdder()).increment();
    }

    void excuse(String code) {
        add(Outcome.EXCUSED_FAILURE);
        codes.merge(code, 1L, Long::sum);
    }

    void fault(Outcome outcome, String evidence) {
        add(outcome);
        System.err.println(Instant.now() + " " + outcome + " " + Texts.cut(Texts.oneLine(evidence), 1000));
    }

    long count(Outcome outcome) {
        return outcomes.getOrDefault(outcome, new LongAdder()).sum();
    }

    long calls() {
        return outcomes.values().stream().mapToLong(LongAdder::sum).sum();
    }

    String excusedCodes() {
        return codes.entrySet().stream()
                .map(code -> code.getValue() + " `" + code.getKey() + "`")
                .collect(Collectors.joining(", "));
    }
}
