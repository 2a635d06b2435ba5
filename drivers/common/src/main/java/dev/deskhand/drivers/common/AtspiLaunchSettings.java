package dev.deskhand.drivers.common;

import dev.deskhand.core.caller.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What a program must be started with to expose its elements, whatever the session's own setting is. */
public final class AtspiLaunchSettings {
    private static final String FLAG = "--force-renderer-accessibility";
    private static final Pattern BROWSERS = Pattern.compile(
            "(chromium|google-chrome|chrome|brave|microsoft-edge|vivaldi|opera|electron\\d*)(-(browser|stable|beta|dev|unstable))?");

    /** Every program built on Chromium ships this file beside its executable. */
    private static final String MARKER_FILE = "chrome_100_percent.pak";

    /** Swing's bridge to the accessibility bus, where Debian installs it. */
    public static final String JAVA_BRIDGE_FILE = "/usr/share/java/java-atk-wrapper.jar";

    public static final String JAVA_OPTIONS = "-Xbootclasspath/a:" + JAVA_BRIDGE_FILE
            + " -Djavax.accessibility.assistive_technologies=org.GNOME.Accessibility.AtkWrapper";

    private AtspiLaunchSettings() {}

    /**
     * Has Swing programs load their bridge, if it is installed. This is for sandboxes alone: a Java that is told of a
     * bridge which it cannot see, as inside a Flatpak, refuses to show a window.
     */
    public static Environment withJavaBridge(Environment given) {
        return !Files.exists(Path.of(JAVA_BRIDGE_FILE)) ? given : given.with("JAVA_TOOL_OPTIONS", JAVA_OPTIONS);
    }

    public static Environment environment(Environment given) {
        Environment exposing = given.without("NO_AT_BRIDGE")
                .with("QT_LINUX_ACCESSIBILITY_ALWAYS_ON", "1")
                .with("ACCESSIBILITY_ENABLED", "1")
                .with("GNOME_ACCESSIBILITY", "1")
                .with("GTK_MODULES", withGtk2Bridge(given.get("GTK_MODULES").orElse("")));
        return given.get("GTK_A11Y").filter("none"::equals).isPresent() ? exposing.without("GTK_A11Y") : exposing;
    }

    /** The command, with the flag that Chromium and Electron need if it starts one of them. */
    public static List<String> command(List<String> command, Environment environment) {
        if (command.stream().anyMatch(word -> word.startsWith(FLAG)) || !isChromium(command.getFirst(), environment)) {
            return command;
        }
        var flagged = new ArrayList<>(command);
        flagged.add(1, FLAG);
        return flagged;
    }

    /** Later GTKs have the bridge built in, and pass over these names. */
    private static String withGtk2Bridge(String modules) {
        return modules.contains("atk-bridge") ? modules : (modules.isEmpty() ? "" : modules + ":") + "gail:atk-bridge";
    }

    private static boolean isChromium(String program, Environment environment) {
        if (BROWSERS.matcher(program.substring(program.lastIndexOf('/') + 1)).matches()) {
            return true;
        }
        try {
            Optional<Path> file =
                    program.startsWith("/") ? Optional.of(Path.of(program)) : environment.program(program);
            if (file.isEmpty()) {
                return false;
            }
            // A launcher script may lie in a folder below the executable's.
            Path real = file.get().toRealPath();
            return Files.exists(real.resolveSibling(MARKER_FILE))
                    || Files.exists(real.resolveSibling("../" + MARKER_FILE));
        } catch (IOException | IllegalArgumentException _) {
            return false;
        }
    }
}
