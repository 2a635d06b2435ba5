package dev.deskhand.core.failure;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An expected way for a call to fail. Its cause and next step are clauses with no full stop, written for a model. */
public final class Failure extends RuntimeException {
    /** Whether any input or change reached its target before the failure, from least to most. */
    public enum Sent {
        /** Nothing did, so the call can safely be made again. */
        NOTHING,
        UNKNOWN,
        SOMETHING
    }

    private final Code code;
    private final String reason;
    private final String nextStep;
    private final Map<String, Object> details;
    private final Sent sent;

    public Failure(Code code, String reason, String nextStep) {
        this(code, reason, nextStep, null);
    }

    public Failure(Code code, String reason, String nextStep, @Nullable Throwable origin) {
        this(code, reason, nextStep, origin, Map.of(), Sent.UNKNOWN);
    }

    private Failure(
            Code code,
            String reason,
            String nextStep,
            @Nullable Throwable origin,
            Map<String, Object> details,
            Sent sent) {
        super(code.wireName() + ": " + reason + "; " + nextStep + ".", origin);
        this.code = code;
        this.reason = reason;
        this.nextStep = nextStep;
        this.details = details;
        this.sent = sent;
    }

    /** The caller asked for something that cannot be meant. */
    public static Failure invalid(String reason, String nextStep) {
        return new Failure(Code.INVALID_ARGUMENTS, reason, nextStep);
    }

    /** What the work gives; nothing if it fails with one of these codes. */
    public static <T> Optional<T> tolerating(Set<Code> codes, Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (Failure failure) {
            if (!codes.contains(failure.code)) {
                throw failure;
            }
            return Optional.empty();
        }
    }

    /** What the work gives; nothing after any failure. */
    public static <T> Optional<T> tolerating(Supplier<T> work) {
        return tolerating(EnumSet.allOf(Code.class), work);
    }

    /** The same failure with one more entry for the result's metadata. */
    public Failure with(String key, Object value) {
        var more = new LinkedHashMap<>(details);
        more.put(key, value);
        return new Failure(code, reason, nextStep, this.getCause(), Collections.unmodifiableMap(more), sent);
    }

    /** The same failure with a remark, in brackets, after its cause. */
    public Failure noting(String remark) {
        return new Failure(code, reason + " (" + remark + ")", nextStep, this, details, sent);
    }

    /** The same failure with its cause and next step changed, as when a secret is masked. */
    public Failure reworded(UnaryOperator<String> change) {
        return new Failure(code, change.apply(reason), change.apply(nextStep), this.getCause(), details, sent);
    }

    /** The same failure, from a place that knows what had been sent. */
    public Failure withSent(Sent known) {
        return new Failure(code, reason, nextStep, this.getCause(), details, known);
    }

    public Sent sent() {
        return sent;
    }

    public Code code() {
        return code;
    }

    public String reason() {
        return reason;
    }

    public String nextStep() {
        return nextStep;
    }

    public Map<String, Object> details() {
        return details;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
