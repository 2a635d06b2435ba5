package dev.deskhand.core.tool;

/** One step on a call's way to its tool. It may observe the call, change it, or answer it. */
public interface Interceptor {
    /** The steps after this one. It returns failures as results and never throws. */
    interface Chain {
        Result proceed(Call call);
    }

    Result intercept(Call call, Chain chain);
}
