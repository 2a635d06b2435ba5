package dev.deskhand.drivers.macos.frameworks;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.common.ffi.NativeCallback;
import dev.deskhand.drivers.common.ffi.NativeLibrary;
import dev.deskhand.drivers.common.ffi.NativeMemory;
import java.lang.foreign.Arena;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** Messages, blocks and the main queue. */
final class ObjectiveC {
    /** What a completion handler was given: an object, which is retained, or else 0 with the error's code and words. */
    record Completion(long object, long code, String words) {}

    private interface Then {
        void accept(long object, long error);
    }

    static final NativeLibrary RUNTIME = new NativeLibrary("/usr/lib/libobjc.A.dylib");
    private static final NativeLibrary SYSTEM = new NativeLibrary("/usr/lib/libSystem.B.dylib");

    /** A block is its class, flags, function and descriptor, and then what it captures: here a ticket. */
    private static final int TICKET = 32;

    private static final int BLOCK_BYTES = 40;
    private static final int HAS_SIGNATURE = 1 << 30;
    private static final long DESCRIPTOR = Arena.global()
            .allocateFrom(
                    JAVA_LONG,
                    0,
                    BLOCK_BYTES,
                    Arena.global().allocateFrom("v24@?0@8@16").address())
            .address();

    private static final AtomicLong TICKETS = new AtomicLong();
    private static final Map<Long, Then> WAITING = new ConcurrentHashMap<>();
    private static final NativeCallback ON_MAIN = new NativeCallback((ticket, _, _) -> redeem(ticket, 0, 0));
    private static final NativeCallback COMPLETION =
            new NativeCallback((block, result, error) -> redeem(NativeMemory.pointerAt(block + TICKET), result, error));

    private ObjectiveC() {}

    /** A class of a framework, which is loaded for it; 0 if this macOS has none. */
    static long type(NativeLibrary framework, String name) {
        return framework.has("OBJC_CLASS_$_" + name) ? framework.address("OBJC_CLASS_$_" + name) : 0;
    }

    /** For integers and objects. A message that the receiver does not know would end the process, so it is asked first. */
    static long send(long receiver, String selector, long... arguments) {
        long name = selector(selector);
        if (receiver == 0 || !RUNTIME.holds("objc_msgSend", receiver, selector("respondsToSelector:"), name)) {
            throw new Failure(
                    Code.DRIVER_UNAVAILABLE,
                    "this macOS does not answer " + selector,
                    "send the output of `deskhand doctor --self-test` to Deskhand's maintainers");
        }
        return RUNTIME.call(
                "objc_msgSend",
                LongStream.concat(LongStream.of(receiver, name), LongStream.of(arguments))
                        .toArray());
    }

    /**
     * Runs work on the main queue, which Java's launcher keeps served. The keyboard layout's functions end the process on any
     * other, and making a key event calls them.
     */
    static <T> T onMain(Deadline deadline, Supplier<T> work) {
        var result = new CompletableFuture<T>();
        long ticket = issue((_, _) -> {
            try {
                if (!result.isDone()) {
                    result.complete(work.get());
                }
            } catch (RuntimeException e) {
                result.completeExceptionally(e);
            }
        });
        SYSTEM.call("dispatch_async_f", SYSTEM.address("_dispatch_main_q"), ticket, ON_MAIN.address());
        try {
            return deadline.await(result, "waiting for the main thread of macOS");
        } finally {
            result.cancel(false);
        }
    }

    /** Sends a message whose last argument is a completion handler, and waits until that is called. */
    static Completion await(long receiver, String selector, Deadline deadline, long... arguments) {
        var result = new CompletableFuture<Completion>();
        long ticket = issue((object, error) -> {
            if (object == 0) {
                result.complete(failed(error));
            } else if (!result.complete(new Completion(CfScope.FOUNDATION.call("CFRetain", object), 0, ""))) {
                CfScope.FOUNDATION.call("CFRelease", object);
            }
        });
        // The receiver copies a stack block before it returns.
        try (var memory = new NativeMemory()) {
            NativeMemory.Block block = memory.block(BLOCK_BYTES)
                    .pointer(0, SYSTEM.address("_NSConcreteStackBlock"))
                    .integer(8, HAS_SIGNATURE)
                    .pointer(16, COMPLETION.address())
                    .pointer(24, DESCRIPTOR)
                    .pointer(TICKET, ticket);
            send(
                    receiver,
                    selector,
                    LongStream.concat(LongStream.of(arguments), LongStream.of(block.address()))
                            .toArray());
            return deadline.await(result, "waiting for macOS to capture the screen");
        } finally {
            result.cancel(false);
            WAITING.remove(ticket);
        }
    }

    private static Completion failed(long error) {
        if (error == 0) {
            return new Completion(0, 0, "no reason given");
        }
        try (var values = new CfScope()) {
            return new Completion(
                    0,
                    send(error, "code"),
                    values.read(send(error, "localizedDescription")).orElse("").toString());
        }
    }

    private static long issue(Then then) {
        long ticket = TICKETS.incrementAndGet();
        WAITING.put(ticket, then);
        return ticket;
    }

    private static long redeem(long ticket, long object, long error) {
        Optional.ofNullable(WAITING.remove(ticket)).ifPresent(then -> then.accept(object, error));
        return 0;
    }

    private static long selector(String name) {
        try (var memory = new NativeMemory()) {
            return RUNTIME.call("sel_registerName", memory.narrow(name));
        }
    }
}
