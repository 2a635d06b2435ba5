package dev.deskhand.drivers.linux.sandbox;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.drivers.common.AtspiLaunchSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** What the host must offer, and the cure for each lack. */
final class SandboxRequirements {
    private static final String APPARMOR = "kernel/apparmor_restrict_unprivileged_userns";

    private SandboxRequirements() {}

    /** Returns bubblewrap's path. */
    static Path desktop(Environment host) {
        Map.of("Xvfb", "xvfb", "openbox", "openbox", "dbus-daemon", "dbus", "bash", "bash")
                .forEach((program, name) -> program(BubblewrapCommand.INSIDE, program, name));
        return program(host, "bwrap", "bubblewrap");
    }

    /** Returns slirp4netns's path. */
    static Path network(Environment host) {
        String otherwise = ", or start the sandbox with network false";
        Path slirp = host.program("slirp4netns")
                .orElseThrow(() -> new Failure(
                        Code.DRIVER_UNAVAILABLE,
                        "a sandbox's network needs slirp4netns, which is missing",
                        "install the package slirp4netns" + otherwise));
        if (!Files.isWritable(Path.of("/dev/net/tun"))) {
            throw new Failure(
                    Code.DRIVER_UNAVAILABLE,
                    "a sandbox's network needs /dev/net/tun, which this user cannot open",
                    "run: sudo modprobe tun && sudo chmod 666 /dev/net/tun (give a container --device /dev/net/tun)"
                            + otherwise);
        }
        return slirp;
    }

    /** GTK 2 and Swing expose elements only through a module, which matters once the toolkit itself is installed. */
    static String toolkitBridges() {
        var missing = new ArrayList<String>();
        if (Files.exists(Path.of("/usr/share/doc/libgtk2.0-0"))) {
            Stream.of("libatk-adaptor", "libgail-common")
                    .filter(name -> !Files.exists(Path.of("/usr/share/doc", name)))
                    .forEach(missing::add);
        }
        if (BubblewrapCommand.INSIDE.program("java").isPresent()
                && !Files.exists(Path.of(AtspiLaunchSettings.JAVA_BRIDGE_FILE))) {
            missing.add("libatk-wrapper-java-jni");
        }
        if (!missing.isEmpty()) {
            throw new Failure(
                    Code.DRIVER_UNAVAILABLE,
                    "GTK 2 or Swing programs, such as GIMP, would show no elements",
                    "install " + String.join(" and ", missing));
        }
        return "no toolkit lacks its bridge";
    }

    /** Explains bubblewrap's last words. */
    static Failure refused(String errors) {
        return refused(errors, SandboxRequirements::setting);
    }

    static Failure refused(String errors, Function<String, String> setting) {
        if (!errors.matches("(?is).*(namespace|uid map|RTM_NEWADDR|mount proc|make / slave).*")) {
            return new Failure(Code.SANDBOX_FAILED, "bubblewrap failed: " + errors, "run deskhand doctor");
        }
        String cure;
        if (setting.apply(APPARMOR).equals("1")) {
            cure = "AppArmor forbids them; allow them to bubblewrap with: echo 'abi <abi/4.0>, profile bwrap"
                    + " /usr/bin/bwrap flags=(unconfined) { userns, }' | sudo tee /etc/apparmor.d/bwrap"
                    + " && sudo apparmor_parser -r /etc/apparmor.d/bwrap";
        } else if (setting.apply("kernel/unprivileged_userns_clone").equals("0")) {
            cure = "run: sudo sysctl kernel.unprivileged_userns_clone=1";
        } else if (setting.apply("user/max_user_namespaces").equals("0")) {
            cure = "run: sudo sysctl user.max_user_namespaces=15000";
        } else {
            cure = "allow them; in a container that takes --security-opt with seccomp=unconfined,"
                    + " apparmor=unconfined and systempaths=unconfined";
        }
        return new Failure(Code.SANDBOX_FAILED, "this system forbids user namespaces (" + errors + ")", cure);
    }

    private static Path program(Environment where, String program, String packageName) {
        return where.program(program)
                .orElseThrow(() -> new Failure(
                        Code.DRIVER_UNAVAILABLE,
                        "the sandbox needs " + program + ", which is missing",
                        "install the package " + packageName + ", or run scripts/setup"));
    }

    private static String setting(String name) {
        try {
            return Files.readString(Path.of("/proc/sys", name)).strip();
        } catch (IOException _) {
            return "";
        }
    }
}
