package dev.deskhand.drivers.macos.bindings;

import static dev.deskhand.drivers.macos.bindings.LibObjc.LIB_OBJC;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.ffi.NativeBinding;
import dev.deskhand.core.ffi.NativeFunction;
import dev.deskhand.core.ffi.NativeHandle;
import dev.deskhand.core.ffi.NativeLibrary;
import dev.deskhand.drivers.macos.bindings.LibObjc.Sel;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds a framework whose declarations are Objective-C methods. Each takes its receiver first. */
final class ObjcMessages {
    /** Declares a method by its selector. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.METHOD)
    @interface Message {
        String value();
    }

    private ObjcMessages() {}

    static <T> T bind(NativeLibrary framework, Class<T> declarations) {
        return NativeBinding.of(
                declarations,
                method -> method.isAnnotationPresent(Message.class) ? link(method) : framework.link(method));
    }

    private static NativeBinding.Invoker link(Method method) {
        String name = method.getAnnotation(Message.class).value();
        Sel selector = LIB_OBJC.sel_registerName(name);
        Sel responds = LIB_OBJC.sel_registerName("respondsToSelector:");
        var parameters = new ArrayList<>(List.of(method.getParameterTypes()));
        parameters.add(1, Sel.class);
        var function = new NativeFunction(method.getReturnType(), parameters);
        return arguments -> {
            // A message that the receiver does not know would end the process.
            if (!(arguments[0] instanceof NativeHandle receiver)
                    || receiver.isNull()
                    || !LIB_OBJC.objc_msgSend(receiver, responds, selector)) {
                throw new Failure(
                        Code.DRIVER_UNAVAILABLE,
                        "this macOS does not answer " + name,
                        "send the output of `deskhand doctor --self-test` to Deskhand's maintainers");
            }
            var all = new ArrayList<@Nullable Object>(Arrays.asList(arguments));
            all.add(1, selector);
            return function.call(LIB_OBJC.messageSender().address(), all.toArray());
        };
    }
}
