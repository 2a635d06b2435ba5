package dev.deskhand.agent.dispatch;

import static java.util.Objects.requireNonNullElse;

import dev.deskhand.agent.continuation.Copilot;
import dev.deskhand.agent.host.HostEvent;
import dev.deskhand.agent.host.HostSession;
import dev.deskhand.agent.notification.Notification;
import dev.deskhand.agent.notification.Notifier;
import dev.deskhand.core.text.Texts;
import tools.jackson.databind.JsonNode;

/** Turns what happens in a session into notifications. */
record SessionNotifier(Notifier notifier, HostSession session, HostSessionState state) {
    private static final int LONGEST_QUOTE = 4000;

    /** Takes the events that are announced whatever comes of them. */
    void onEvent(HostEvent event) {
        switch (event) {
            case HostEvent.UserMessage(String text) -> {
                notifier.resumed(session.caller(), session.id());
                if (!Copilot.isAutomatic(text)) {
                    state.lastUserText = Texts.cut(text, LONGEST_QUOTE);
                }
            }
            case HostEvent.AssistantMessage(String text) -> modelSaid(text);
            case HostEvent.Idle(String text) -> modelSaid(text);
            case HostEvent.BeforeTool(String tool, JsonNode arguments) -> {
                notifier.resumed(session.caller(), session.id());
                var _ = notifier.beforeTool(session.caller(), notification(Notification.QUESTION), tool, arguments);
            }
            case HostEvent.PermissionAsked(String what) -> send(Notification.PERMISSION, what);
            case HostEvent.Ended(boolean deleted) when deleted -> send(Notification.SESSION_DELETED, "");
            default -> {}
        }
    }

    void send(String event, String detail) {
        var _ = notifier.send(session.caller(), notification(event).withDetail(Texts.cut(detail, LONGEST_QUOTE)));
    }

    private void modelSaid(String text) {
        if (!text.isBlank()) {
            state.lastAssistantText = Texts.cut(text, LONGEST_QUOTE);
        }
    }

    private Notification notification(String event) {
        return Notification.of(event, session.id())
                .inChild(session.parent() != null)
                .with("session_title", requireNonNullElse(session.title(), session.id()))
                .with("last_user_message", state.lastUserText)
                .with("last_assistant_message", state.lastAssistantText);
    }
}
