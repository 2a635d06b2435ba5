package dev.deskhand.agent.channel;

/** The kinds of system whose programs for toasts, sounds and commands differ. */
public enum ChannelPlatform {
    LINUX,
    MACOS,
    WINDOWS;

    /** Any other Unix counts as Linux, whose desktops it shares. */
    public static ChannelPlatform current() {
        String name = System.getProperty("os.name", "");
        if (name.startsWith("Windows")) {
            return WINDOWS;
        }
        return name.startsWith("Mac") ? MACOS : LINUX;
    }
}
