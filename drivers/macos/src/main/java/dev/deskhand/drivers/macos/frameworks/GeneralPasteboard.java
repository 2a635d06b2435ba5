package dev.deskhand.drivers.macos.frameworks;

import static dev.deskhand.drivers.macos.frameworks.ObjectiveC.send;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.common.ffi.NativeLibrary;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** AppKit's general pasteboard, which is used on the main thread only. */
final class GeneralPasteboard {
    private static final NativeLibrary APPKIT = CfScope.framework("AppKit");
    private static final String PLAIN_TEXT = "public.utf8-plain-text";

    private GeneralPasteboard() {}

    static List<String> types(Deadline deadline) {
        return onPasteboard(deadline, (board, values) -> values.list(send(board, "types"), String.class));
    }

    static Optional<String> text(Deadline deadline) {
        return onPasteboard(
                deadline,
                (board, values) -> values.read(send(board, "stringForType:", values.of(PLAIN_TEXT)))
                        .map(Object::toString));
    }

    static boolean set(String text, Deadline deadline) {
        return onPasteboard(deadline, (board, values) -> {
            send(board, "clearContents");
            return (byte) send(board, "setString:forType:", values.of(text), values.of(PLAIN_TEXT)) != 0;
        });
    }

    private static <T> T onPasteboard(Deadline deadline, BiFunction<Long, CfScope, T> work) {
        return ObjectiveC.onMain(deadline, () -> {
            try (var values = new CfScope()) {
                return work.apply(send(ObjectiveC.type(APPKIT, "NSPasteboard"), "generalPasteboard"), values);
            }
        });
    }
}
