package dev.deskhand.drivers.macos.frameworks;

import static dev.deskhand.drivers.macos.bindings.ApplicationServices.AX;
import static dev.deskhand.drivers.macos.bindings.CoreFoundation.CF;

import dev.deskhand.core.ffi.NativeRef;
import dev.deskhand.drivers.common.accessibility.AccessibilityFailures;
import dev.deskhand.drivers.macos.AxElement;
import dev.deskhand.drivers.macos.bindings.ApplicationServices;
import dev.deskhand.drivers.macos.bindings.ApplicationServices.AxUiElement;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfArray;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfObject;
import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfString;
import java.lang.ref.Cleaner;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** An {@code AXUIElementRef}, released when it is no longer reachable. */
final class NativeAxElement implements AxElement {
    private static final Cleaner CLEANER = Cleaner.create();

    private final AxUiElement element;
    private final int hash;

    /** Takes over one reference. The cleaner watches the handle, which a call keeps reachable until it returns. */
    NativeAxElement(AxUiElement element) {
        this.element = element;
        hash = Long.hashCode(CF.CFHash(element));
        var copy = new CfObject(element.address());
        CLEANER.register(element, () -> CF.CFRelease(copy));
    }

    @Override
    public Map<String, Object> attributes(List<String> names) {
        try (var scope = new CfScope()) {
            // An attribute that it lacks comes back as an error value in its place.
            List<CfObject> found = CfReader.items(
                    copy(scope, out -> AX.AXUIElementCopyMultipleAttributeValues(element, scope.array(names), 0, out)));
            var attributes = new HashMap<String, Object>();
            for (int at = 0; at < Math.min(names.size(), found.size()); at++) {
                String name = names.get(at);
                CfReader.read(found.get(at)).ifPresent(value -> attributes.put(name, value));
            }
            return attributes;
        }
    }

    @Override
    public List<AxElement> children(int from, int count) {
        try (var scope = new CfScope()) {
            CfString name = scope.string("AXChildren");
            CfArray children = copy(scope, out -> AX.AXUIElementCopyAttributeValues(element, name, from, count, out));
            return CfReader.list(children, AxElement.class);
        }
    }

    @Override
    public List<String> actions() {
        try (var scope = new CfScope()) {
            return CfReader.list(copy(scope, out -> AX.AXUIElementCopyActionNames(element, out)), String.class);
        }
    }

    @Override
    public boolean isSettable(String attribute) {
        try (var scope = new CfScope()) {
            var settable = NativeRef.to(false);
            return AX.AXUIElementIsAttributeSettable(element, scope.string(attribute), settable) == 0 && settable.get();
        }
    }

    @Override
    public int set(String attribute, Object value) {
        try (var scope = new CfScope()) {
            return AX.AXUIElementSetAttributeValue(element, scope.string(attribute), scope.of(value));
        }
    }

    @Override
    public int perform(String action) {
        try (var scope = new CfScope()) {
            return AX.AXUIElementPerformAction(element, scope.string(action));
        }
    }

    @Override
    public long windowId() {
        var id = NativeRef.to(0);
        return AX._AXUIElementGetWindow(element, id) == 0 ? Integer.toUnsignedLong(id.get()) : 0;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NativeAxElement that && CF.CFEqual(element, that.element);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    /** The array that a function gives through its last argument; the null handle after an error. */
    private static CfArray copy(CfScope scope, ToIntFunction<NativeRef<CfArray>> function) {
        var out = new NativeRef<>(CfArray.class);
        int error = function.applyAsInt(out);
        if (error == ApplicationServices.kAXErrorCannotComplete) {
            throw AccessibilityFailures.frozen("the program");
        }
        return error == 0 ? scope.own(out.get()) : new CfArray(0);
    }
}
