package dev.deskhand.agent.hook;

import dev.deskhand.agent.host.HostEvent;

/** Where a hook can run. */
enum HookPoint {
    MESSAGE("chat.message", "onChatMessage"),
    BEFORE_TOOL("tool.execute.before", "onToolBefore"),
    AFTER_TOOL("tool.execute.after", "onToolAfter"),
    SYSTEM("system.transform", "onSystemTransform"),
    EVENT("event", "onEvent");

    /** The name of the module's function for it. */
    final String export;

    private final String key;

    HookPoint(String key, String export) {
        this.key = key;
        this.export = export;
    }

    static HookPoint of(HostEvent event) {
        return switch (event) {
            case HostEvent.UserMessage _ -> MESSAGE;
            case HostEvent.BeforeTool _ -> BEFORE_TOOL;
            case HostEvent.AfterTool _ -> AFTER_TOOL;
            case HostEvent.SystemPrompt _ -> SYSTEM;
            default -> EVENT;
        };
    }

    /** Its name under {@code events}. */
    @Override
    public String toString() {
        return key;
    }
}
