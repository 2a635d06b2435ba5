package dev.deskhand.agent.notification;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Something that the user may want to hear of.
 *
 * @param event one of {@link #EVENTS}, or a custom name
 * @param role the acting role's id; without one, the caller's role counts
 * @param child whether the session is a child of another, which {@code mainSessionOnly} silences
 * @param variables what templates can name, such as {@code session_title}, {@code last_user_message},
 *     {@code last_assistant_message}, {@code graph_id} and {@code node_id}
 * @param detail follows the body after a blank line, as a question's text does
 */
public record Notification(
        String event,
        String session,
        @Nullable String role,
        boolean child,
        Map<String, String> variables,
        String detail) {
    public static final String IDLE = "idle";
    public static final String QUESTION = "question";
    public static final String PERMISSION = "permission";
    public static final String ERROR = "error";
    public static final String DISPATCH_COMPLETE = "dispatch_complete";
    public static final String DISPATCH_PROGRESS = "dispatch_progress";
    public static final String LOOP_COMPLETE = "loop_complete";
    public static final String APPROVAL_PENDING = "approval_pending";
    public static final String SESSION_DELETED = "session_deleted";

    public static final List<String> EVENTS = List.of(
            IDLE,
            QUESTION,
            PERMISSION,
            ERROR,
            DISPATCH_COMPLETE,
            DISPATCH_PROGRESS,
            LOOP_COMPLETE,
            APPROVAL_PENDING,
            SESSION_DELETED);

    public static Notification of(String event, String session) {
        return new Notification(event, session, null, false, Map.of(), "");
    }

    /** Another event of the same session. */
    public Notification as(String other) {
        return new Notification(other, session, role, child, variables, detail);
    }

    public Notification by(@Nullable String id) {
        return new Notification(event, session, id, child, variables, detail);
    }

    public Notification inChild(boolean isChild) {
        return new Notification(event, session, role, isChild, variables, detail);
    }

    public Notification with(String variable, String value) {
        var more = new HashMap<>(variables);
        more.put(variable, value);
        return new Notification(event, session, role, child, Map.copyOf(more), detail);
    }

    public Notification withDetail(String text) {
        return new Notification(event, session, role, child, variables, text);
    }
}
