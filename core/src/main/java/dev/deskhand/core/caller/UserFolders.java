package dev.deskhand.core.caller;

import java.nio.file.Path;
import java.util.Optional;

/** The user's folders, as an environment names them. None is created here. */
public record UserFolders(Environment environment) {
    /** Java's own {@code user.home} ignores {@code HOME}, so it is only the last resort. */
    public Path user() {
        return folder("HOME").or(() -> folder("USERPROFILE")).orElseGet(() -> Path.of(System.getProperty("user.home")));
    }

    /** Holds Deskhand's {@code config.yaml}. */
    public Path config() {
        return folder("DESKHAND_CONFIG_DIR").orElseGet(() -> configHome().resolve("deskhand"));
    }

    /** Holds rolebox's {@code config.yaml}, whose gates count too. */
    public Path roleboxConfig() {
        return folder("ROLEBOX_CONFIG_DIR").orElseGet(() -> configHome().resolve("rolebox"));
    }

    /** Holds the state database. */
    public Path data() {
        return folder("DESKHAND_DATA_DIR")
                .orElseGet(() -> folder("XDG_DATA_HOME")
                        .or(() -> folder("LOCALAPPDATA"))
                        .orElseGet(() -> user().resolve(".local/share"))
                        .resolve("deskhand"));
    }

    /** Holds what the user's Deskhand processes tell each other. Hosts strip XDG variables, so those do not move it. */
    public Path run() {
        return folder("DESKHAND_DATA_DIR")
                .map(data -> data.resolve("run"))
                .orElseGet(() -> user().resolve(".local/state/deskhand"));
    }

    /** The file that exists while the emergency stop is on. */
    public Path pauseFile() {
        return run().resolve("paused");
    }

    /** A path that the user wrote, which starts in {@code base} unless it is absolute or starts with {@code ~/}. */
    public Path resolve(Path base, String written) {
        return written.startsWith("~/") ? user().resolve(written.substring(2)) : base.resolve(written);
    }

    /** The platform's folder for every program's configuration. */
    public Path configHome() {
        return folder("XDG_CONFIG_HOME").or(() -> folder("APPDATA")).orElseGet(() -> user().resolve(".config"));
    }

    /** The folder that a variable names, if it is set. */
    public Optional<Path> folder(String variable) {
        return environment.get(variable).map(Path::of);
    }
}
