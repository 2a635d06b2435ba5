package dev.deskhand.server.http;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;

/** Ends a request with an error status. The body is a failed result, like any tool's. */
public final class HttpError extends RuntimeException {
    final int status;
    final Failure failure;

    public HttpError(int status, Code code, String reason, String nextStep) {
        this(status, new Failure(code, reason, nextStep));
    }

    private HttpError(int status, Failure failure) {
        super(failure.getMessage(), null, false, false);
        this.status = status;
        this.failure = failure;
    }

    static HttpError of(Failure failure) {
        return new HttpError(statusOf(failure.code()), failure);
    }

    static int statusOf(Code code) {
        return switch (code) {
            case INVALID_ARGUMENTS -> 400;
            case POLICY_DENIED -> 403;
            case UNKNOWN_TOOL -> 404;
            case RATE_LIMITED -> 429;
            case INTERNAL_ERROR -> 500;
            default -> 422;
        };
    }

    static HttpError bodyTooLarge() {
        String reason = "the body is larger than " + (HttpListener.MAX_BODY_BYTES >> 20) + " MiB";
        return new HttpError(413, Code.TOO_LARGE, reason, "send less at a time");
    }
}
