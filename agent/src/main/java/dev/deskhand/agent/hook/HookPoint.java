package dev.deskhand.agent.hook;

/** Where a hook can run. */
public enum HookPoint {
    MESSAGE("chat.message", "onChatMessage"),
    BEFORE_TOOL("tool.execute.before", "onToolBefore"),
    AFTER_TOOL("tool.execute.after", "onToolAfter"),
    SYSTEM("system.transform", "onSystemTransform"),
    EVENT("event", "onEvent");

    private final String key;
    private final String export;

    HookPoint(String key, String export) {
        this.key = key;
        this.export = export;
    }

    /** Its name under {@code events}. */
    String key() {
        return key;
    }

    String export() {
        return export;
    }
}
