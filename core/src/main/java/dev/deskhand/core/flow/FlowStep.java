package dev.deskhand.core.flow;

import dev.deskhand.core.json.Json;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One step of a flow: a tool and arguments that name no ref, id or screen position.
 *
 * @param remark what a reader should know of its weakness; usually empty
 * @param chooses whether its {@code text} is an option or a state, which stays as it is when an input changes
 */
public record FlowStep(
        String tool, ObjectNode arguments, @Nullable Typed typed, String remark, boolean chooses) {
    /** Waits until a selector matches on a desktop, or with {@code gone} until it does not. */
    public static final String CHECK = "check";

    /** Stands where something was done that cannot be repeated, and ends a replay. */
    public static final String STOP = "stop";

    /**
     * Marks the argument that holds typed text, which becomes an input.
     *
     * @param label what the field is called
     * @param shown whether the field showed the text in the open, so that the file may hold it too
     */
    public record Typed(String argument, String label, boolean shown) {}

    public static FlowStep of(String tool, ObjectNode arguments) {
        return new FlowStep(tool, arguments, null, "", false);
    }

    /** A call's arguments without nulls, and without those that mean nothing on another day. */
    public static ObjectNode lasting(JsonNode arguments, Set<String> passing) {
        return arguments instanceof ObjectNode given
                ? given.deepCopy().remove(passing).removeNulls()
                : Json.object();
    }

    public static FlowStep stop(String why) {
        return of(STOP, Json.object().put("reason", why)).remarking(why);
    }

    public FlowStep typing(String argument, String label, boolean shown) {
        return new FlowStep(tool, arguments, new Typed(argument, label, shown), remark, chooses);
    }

    public FlowStep remarking(String other) {
        return new FlowStep(tool, arguments, typed, other, chooses);
    }

    public FlowStep choosing() {
        return new FlowStep(tool, arguments, typed, remark, true);
    }

    /** Leaves out the arguments, which may hold a secret. */
    @Override
    public String toString() {
        return tool;
    }
}
