package dev.deskhand.iii.function;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.iii.bus.BusError;
import java.util.Optional;
import java.util.Set;

/** Puts failures into the worker's own codes. None of them is one that an agent harness could never resolve. */
enum BusErrorMapping {
    /** Functions whose failures are all a handler's. */
    PLAIN,
    /** Reading a tree. */
    READING,
    /** Acting on a ref. */
    ACTING;

    /** Marks the failure of a capture, which is a handler's whichever function met it. */
    static final String OF_DRIVER = "of_driver";

    BusError of(Failure failure) {
        String words = failure.reason() + "; " + failure.nextStep();
        return codeOf(failure)
                .map(code -> new BusError(code, words))
                .orElseGet(() -> handler(prefixOf(failure) + words));
    }

    static BusError handler(String words) {
        return new BusError(BusError.FAILED, "handler error: " + words);
    }

    /** A person's objection is named, since no retry helps against it. */
    private static String prefixOf(Failure failure) {
        return Set.of(Code.PAUSED, Code.TAKEN_OVER, Code.POLICY_DENIED, Code.EFFECT_UNKNOWN)
                        .contains(failure.code())
                ? failure.code().wireName() + ": "
                : "";
    }

    private Optional<String> codeOf(Failure failure) {
        if (this == PLAIN || failure.details().containsKey(OF_DRIVER)) {
            return failure.code() == Code.UNSUPPORTED_SESSION ? Optional.of("unsupported_session") : Optional.empty();
        }
        return switch (failure.code()) {
            case INVALID_ARGUMENTS, NO_SUCH_APP, AMBIGUOUS_TARGET -> Optional.of("invalid_input");
            case NO_TREE ->
                Optional.of(failure.details().containsKey(Elements.UNREACHABLE) ? "backend_error" : "invalid_input");
            case NOT_SUPPORTED, NOT_ACTIONABLE -> Optional.of("not_supported");
            case RATE_LIMITED -> Optional.of("busy");
            case INVALID_SELECTOR, STALE_REF, PERMISSION_DENIED, UNSUPPORTED_SESSION, EFFECT_UNKNOWN ->
                Optional.of(failure.code().wireName());
            case NO_SUCH_SESSION, PAUSED, TAKEN_OVER, POLICY_DENIED -> Optional.empty();
            default -> Optional.of("backend_error");
        };
    }
}
