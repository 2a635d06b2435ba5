package dev.deskhand.agent.host;

import dev.deskhand.core.caller.Caller;
import java.nio.file.Files;

/** Whether the user has run {@code deskhand pause}. While they have, Deskhand sets no model to work in their place. */
public final class EmergencyStop {
    private EmergencyStop() {}

    public static boolean isOn(Caller caller) {
        return Files.exists(caller.folders().pauseFile());
    }
}
