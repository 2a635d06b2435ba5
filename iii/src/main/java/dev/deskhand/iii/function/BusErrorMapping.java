package dev.deskhand.iii.function;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.iii.bus.BusError;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Puts failures into the worker's own codes. None of them is one that an agent harness could never resolve. */
enum BusErrorMapping {
    /** Functions whose failures are all a handler's. */
    PLAIN,
    /** Functions that read trees or act on refs. */
    ELEMENTS;

    /** Whether a read failed because the program is not there, or shows nothing yet. */
    static boolean isAbsence(Failure failure) {
        return failure.code() == Code.NO_SUCH_APP
                || (failure.code() == Code.NO_TREE && !failure.details().containsKey(Elements.UNREACHABLE));
    }

    <T> T around(Supplier<T> work) {
        try {
            return work.get();
        } catch (Failure failure) {
            throw of(failure);
        }
    }

    BusError of(Failure failure) {
        String words = failure.reason() + "; " + failure.nextStep();
        return codeOf(failure)
                .map(code -> new BusError(code, words))
                .orElseGet(() -> BusError.handler(prefixOf(failure) + words));
    }

    /** A person's objection is named, since no retry helps against it. */
    private static String prefixOf(Failure failure) {
        return Set.of(Code.PAUSED, Code.TAKEN_OVER, Code.POLICY_DENIED, Code.EFFECT_UNKNOWN)
                        .contains(failure.code())
                ? failure.code().wireName() + ": "
                : "";
    }

    private Optional<String> codeOf(Failure failure) {
        if (this == PLAIN) {
            return failure.code() == Code.UNSUPPORTED_SESSION ? Optional.of("unsupported_session") : Optional.empty();
        }
        return switch (failure.code()) {
            case INVALID_ARGUMENTS, NO_SUCH_APP, AMBIGUOUS_TARGET -> Optional.of("invalid_input");
            case NO_TREE -> Optional.of(isAbsence(failure) ? "invalid_input" : "backend_error");
            case NOT_SUPPORTED, NOT_ACTIONABLE -> Optional.of("not_supported");
            case RATE_LIMITED -> Optional.of("busy");
            case INVALID_SELECTOR, STALE_REF, PERMISSION_DENIED, UNSUPPORTED_SESSION, EFFECT_UNKNOWN ->
                Optional.of(failure.code().wireName());
            case NO_SUCH_SESSION, PAUSED, TAKEN_OVER, POLICY_DENIED -> Optional.empty();
            default -> Optional.of("backend_error");
        };
    }
}
