package dev.deskhand.agent.hook;

import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.failure.DoctorFinding;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The keys of {@code hooks.builtin}. */
public enum BuiltInHookSwitch {
    RECOVERY(true),
    SESSION_ERROR(true),
    EDIT_ERROR(true),
    JSON_ERROR(true),
    CONTEXT_WINDOW(true),
    EMPTY_RESPONSE(true),
    TOOL_PAIR_VALIDATION(false),
    WRITE_EXISTING_FILE_GUARD(false),
    BASH_FILE_READ_GUARD(false),
    WEBFETCH_REDIRECT_GUARD(false);

    private final boolean usual;

    BuiltInHookSwitch(boolean usual) {
        this.usual = usual;
    }

    /** Those that are on, where each block overrides the ones before it. */
    public static Set<BuiltInHookSwitch> read(List<DocumentNode> blocks, Consumer<DoctorFinding> report) {
        List<String> keys = Stream.of(values()).map(BuiltInHookSwitch::key).toList();
        blocks.forEach(block -> block.expectKeys(keys, report));
        var on = EnumSet.noneOf(BuiltInHookSwitch.class);
        for (BuiltInHookSwitch one : values()) {
            boolean value = one.usual;
            for (DocumentNode block : blocks) {
                value = block.at(one.key()).flag(value, report);
            }
            if (value) {
                on.add(one);
            }
        }
        return on;
    }

    private String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
