package dev.deskhand.server.http;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.tool.Result;

/** Ends a request with an error status. The body is a failed result, like any tool's. */
public final class HttpError extends RuntimeException {
    private final int status;
    private final Failure failure;

    public HttpError(int status, Code code, String reason, String nextStep) {
        this(status, new Failure(code, reason, nextStep));
    }

    private HttpError(int status, Failure failure) {
        super(failure.getMessage(), null, false, false);
        this.status = status;
        this.failure = failure;
    }

    static HttpError of(Failure failure) {
        return new HttpError(statusOf(Result.of(failure)), failure);
    }

    int status() {
        return status;
    }

    Failure failure() {
        return failure;
    }

    static int statusOf(Result result) {
        return result.ok()
                ? 200
                : switch (String.valueOf(result.metadata().get("code"))) {
                    case "invalid_arguments" -> 400;
                    case "policy_denied" -> 403;
                    case "unknown_tool" -> 404;
                    case "rate_limited" -> 429;
                    case "internal_error" -> 500;
                    default -> 422;
                };
    }
}
