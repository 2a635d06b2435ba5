package dev.deskhand.drivers.macos.frameworks;

import static dev.deskhand.drivers.macos.frameworks.CfScope.FOUNDATION;
import static dev.deskhand.drivers.macos.frameworks.CfScope.SERVICES;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.drivers.common.ffi.NativeMemory;
import dev.deskhand.drivers.macos.AxElement;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** An {@code AXUIElementRef}, released when it is no longer reachable. */
final class NativeAxElement implements AxElement {
    private static final Cleaner CLEANER = Cleaner.create();
    private static final int CANNOT_COMPLETE = -25204;

    /** Undocumented, and the only link between an element and the window server's list. */
    private static final String GET_WINDOW = "_AXUIElementGetWindow";

    private final long element;
    private final int hash;

    /** Takes over one reference. */
    NativeAxElement(long element) {
        this.element = element;
        hash = Long.hashCode(FOUNDATION.call("CFHash", element));
        CLEANER.register(this, () -> FOUNDATION.call("CFRelease", element));
    }

    @Override
    public Map<String, Object> attributes(List<String> names) {
        try (var values = new CfScope()) {
            // An attribute that it lacks comes back as an error value in its place.
            List<Long> found =
                    values.items(copy(values, "AXUIElementCopyMultipleAttributeValues", values.of(names), 0));
            var attributes = new HashMap<String, Object>();
            for (int at = 0; at < Math.min(names.size(), found.size()); at++) {
                String name = names.get(at);
                values.read(found.get(at)).ifPresent(value -> attributes.put(name, value));
            }
            return attributes;
        }
    }

    @Override
    public List<AxElement> children(int from, int count) {
        try (var values = new CfScope()) {
            return values.list(
                    copy(values, "AXUIElementCopyAttributeValues", values.of("AXChildren"), from, count),
                    AxElement.class);
        }
    }

    @Override
    public List<String> actions() {
        try (var values = new CfScope()) {
            return values.list(copy(values, "AXUIElementCopyActionNames"), String.class);
        }
    }

    @Override
    public boolean isSettable(String attribute) {
        try (var values = new CfScope()) {
            NativeMemory.Block settable = values.memory.block(4);
            return call("AXUIElementIsAttributeSettable", values.of(attribute), settable.address()) == 0
                    && settable.integer(0) != 0;
        }
    }

    @Override
    public int set(String attribute, Object value) {
        try (var values = new CfScope()) {
            return call("AXUIElementSetAttributeValue", values.of(attribute), values.of(value));
        }
    }

    @Override
    public int perform(String action) {
        try (var values = new CfScope()) {
            return call("AXUIElementPerformAction", values.of(action));
        }
    }

    @Override
    public long windowId() {
        try (var memory = new NativeMemory()) {
            NativeMemory.Block id = memory.block(4);
            return call(GET_WINDOW, id.address()) == 0 ? Integer.toUnsignedLong(id.integer(0)) : 0;
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        try {
            return other instanceof NativeAxElement that && FOUNDATION.holds("CFEqual", element, that.element);
        } finally {
            Reference.reachabilityFence(this);
            Reference.reachabilityFence(other);
        }
    }

    @Override
    public int hashCode() {
        return hash;
    }

    /** Calls a function whose last parameter gives an object; 0 after an error. */
    private long copy(CfScope values, String function, long... arguments) {
        NativeMemory.Block out = values.memory.block(8);
        int error = call(
                function,
                LongStream.concat(LongStream.of(arguments), LongStream.of(out.address()))
                        .toArray());
        if (error == CANNOT_COMPLETE) {
            throw new Failure(
                    Code.TIMEOUT,
                    "the program does not answer, so it is frozen or busy",
                    "try again later; screenshots and other programs still work");
        }
        return error == 0 ? values.own(out.pointer(0)) : 0;
    }

    private int call(String function, long... arguments) {
        try {
            return SERVICES.integer(
                    function,
                    LongStream.concat(LongStream.of(element), LongStream.of(arguments))
                            .toArray());
        } finally {
            Reference.reachabilityFence(this);
        }
    }
}
