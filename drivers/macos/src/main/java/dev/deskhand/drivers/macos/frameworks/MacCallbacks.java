package dev.deskhand.drivers.macos.frameworks;

import static dev.deskhand.drivers.macos.bindings.CoreFoundation.CF;
import static dev.deskhand.drivers.macos.bindings.LibSystem.LIB_SYSTEM;
import static dev.deskhand.drivers.macos.bindings.ScreenCaptureKit.CAPTURE_KIT;

import dev.deskhand.core.ffi.NativeCallback;
import dev.deskhand.core.ffi.NativeLayouts;
import dev.deskhand.core.ffi.NativeMemory;
import dev.deskhand.core.ffi.NativePointer;
import dev.deskhand.core.ffi.NativeRef;
import dev.deskhand.core.rpc.PendingRequests;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.common.NativeThreads;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfObject;
import dev.deskhand.drivers.macos.bindings.LibSystem;
import dev.deskhand.drivers.macos.bindings.LibSystem.BlockDescriptor;
import dev.deskhand.drivers.macos.bindings.LibSystem.BlockLiteral;
import dev.deskhand.drivers.macos.bindings.ScreenCaptureKit.NsError;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;

/** Work that macOS calls back for: on the main queue, and in completion handlers. */
final class MacCallbacks {
    /** What a completion handler was given: an object, which is retained, or else null with the error's code and words. */
    record Completion(CfObject object, long code, String words) {}

    private static final NativeMemory BLOCK_DESCRIPTOR =
            new NativeMemory(new BlockDescriptor(0, NativeLayouts.sizeOf(BlockLiteral.class), "v24@?0@8@16"));

    /** A block captures the id of its request, so that a handler which is called late finds nothing. */
    private static final PendingRequests<Completion> COMPLETIONS = new PendingRequests<>();

    private static final NativeCallback ON_COMPLETION = NativeCallback.of((block, object, error) -> {
        long id =
                NativeMemory.read(new NativePointer(block), BlockLiteral.class).captured();
        complete(id, new CfObject(object), new NsError(error));
        return 0;
    });

    private static final Queue<Runnable> FOR_MAIN = new ConcurrentLinkedQueue<>();
    private static final NativeCallback ON_MAIN = NativeCallback.of((_, _, _) -> {
        FOR_MAIN.remove().run();
        return 0;
    });

    private MacCallbacks() {}

    /**
     * Runs work on the main queue, which Java's launcher keeps served. The keyboard layout's functions end the process on any
     * other, and making a key event calls them.
     */
    static <T> T onMainQueue(Deadline deadline, Function<CfScope, T> work) {
        Executor mainQueue = task -> {
            FOR_MAIN.add(task);
            LIB_SYSTEM.dispatch_async_f(LIB_SYSTEM.mainQueue(), null, ON_MAIN);
        };
        return NativeThreads.callOn(mainQueue, deadline, "waiting for the main thread of macOS", () -> {
            try (var scope = new CfScope()) {
                return work.apply(scope);
            }
        });
    }

    /** Sends a message that takes a completion handler, and waits until that is called. */
    static Completion await(Deadline deadline, Consumer<NativeRef<BlockLiteral>> message) {
        var request = COMPLETIONS.open();
        try {
            // The receiver copies a stack block before it returns.
            message.accept(NativeRef.to(new BlockLiteral(
                    LIB_SYSTEM.stackBlockClass(),
                    LibSystem.BLOCK_HAS_SIGNATURE,
                    0,
                    ON_COMPLETION,
                    BLOCK_DESCRIPTOR.pointer(),
                    request.id())));
        } catch (RuntimeException e) {
            COMPLETIONS.fail(request.id(), e);
        }
        return request.await(deadline, "waiting for macOS to capture the screen");
    }

    private static void complete(long id, CfObject object, NsError error) {
        if (!object.isNull()) {
            if (!COMPLETIONS.complete(id, new Completion(CF.CFRetain(object), 0, ""))) {
                CF.CFRelease(object);
            }
        } else if (error.isNull()) {
            COMPLETIONS.complete(id, new Completion(object, 0, "no reason given"));
        } else {
            try (var _ = new CfScope()) {
                Object words =
                        CfReader.read(CAPTURE_KIT.localizedDescription(error)).orElse("");
                COMPLETIONS.complete(id, new Completion(object, CAPTURE_KIT.code(error), words.toString()));
            }
        }
    }
}
