package dev.deskhand.server.callers;

/** A bucket of requests that refills evenly. */
final class RateLimiter {
    static final int PER_SECOND = 500;
    static final int BURST = 2000;

    private double left = BURST;
    private long atNanos;

    RateLimiter(long nowNanos) {
        atNanos = nowNanos;
    }

    boolean allows(long nowNanos) {
        left = Math.min(BURST, left + (nowNanos - atNanos) / 1e9 * PER_SECOND);
        atNanos = nowNanos;
        if (left < 1) {
            return false;
        }
        left--;
        return true;
    }
}
