package dev.deskhand.drivers.linux.sandbox;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.text.ClassResources;
import dev.deskhand.drivers.common.AtspiLaunchSettings;
import dev.deskhand.ui.geometry.Size;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What a sandbox is made of, as bubblewrap's command line. */
final class BubblewrapCommand {
    static final String EXCHANGE = "/home/desk/exchange";
    static final String SESSION_BUS = "unix:path=/run/desk/bus";
    static final String X_SOCKET = "/tmp/.X11-unix/X0";
    static final String LOGS = "/run/log/";
    static final int USER = 1000;

    static final Environment INSIDE = AtspiLaunchSettings.environment(new Environment(Map.ofEntries(
            Map.entry("HOME", "/home/desk"),
            Map.entry("USER", "desk"),
            Map.entry("SHELL", "/bin/bash"),
            Map.entry("PATH", "/usr/local/bin:/usr/bin:/bin:/usr/games"),
            Map.entry("LANG", "C.UTF-8"),
            Map.entry("DISPLAY", ":0"),
            Map.entry("XDG_SESSION_TYPE", "x11"),
            Map.entry("XDG_RUNTIME_DIR", "/run/desk"),
            Map.entry("DBUS_SESSION_BUS_ADDRESS", SESSION_BUS),
            Map.entry("GIO_USE_VFS", "local"))));

    /** Shared whole. The rest of /etc can hold secrets, so only its {@link PackagedSettings} go in. */
    private static final String SHARED_SETTINGS = "alternatives ca-certificates chromium chromium.d crypto-policies"
            + " dbus-1 firefox firefox-esr fonts gimp gtk-2.0 gtk-3.0 gtk-4.0 ld.so.cache libreoffice localtime mime.types os-release"
            + " papersize pki/ca-trust pki/tls/certs ssl/certs ssl/openssl.cnf timezone X11 xdg";

    private BubblewrapCommand() {}

    static List<String> desktop(Path bwrap, Size size, Path exchange, List<String> readOnly) {
        var command = new ArrayList<>(isolation(bwrap));
        for (String name : SHARED_SETTINGS.split(" ")) {
            command.addAll(List.of("--ro-bind-try", "/etc/" + name, "/etc/" + name));
        }
        command.addAll(words("--ro-bind-try /var/cache/fontconfig /var/cache/fontconfig"
                + " --tmpfs /tmp --perms 1777 --dir /tmp/.X11-unix --dir /var/tmp --tmpfs /home/desk"
                + " --perms 0700 --dir /run/desk --dir /run/log --chdir /home/desk"));
        readOnly.forEach(path -> command.addAll(List.of("--ro-bind-try", path, path)));
        command.addAll(List.of("--bind", exchange.toString(), EXCHANGE));
        AtspiLaunchSettings.withJavaBridge(INSIDE)
                .variables()
                .forEach((name, value) -> command.addAll(List.of("--setenv", name, value)));
        String script = ClassResources.text(BubblewrapCommand.class, "init.bash");
        command.addAll(List.of("--as-pid-1", "bash", "-c", script, "init", size + "x24"));
        return command;
    }

    /** The namespaces and the system's programs, with no desktop. */
    static List<String> isolation(Path bwrap) {
        var command = new ArrayList<>(List.of(bwrap.toString()));
        command.addAll(words("--unshare-all --unshare-user --uid " + USER + " --gid " + USER + " --hostname sandbox"
                + " --cap-drop ALL --die-with-parent --new-session --ro-bind /usr /usr --proc /proc --dev /dev"));
        for (String name : List.of("/bin", "/sbin", "/lib", "/lib32", "/lib64")) {
            command.addAll(
                    Files.isSymbolicLink(Path.of(name))
                            ? List.of("--symlink", "usr" + name, name)
                            : List.of("--ro-bind-try", name, name));
        }
        // When root starts a sandbox its user is root to the kernel, and could otherwise write these.
        for (String name : List.of("/proc/sys", "/proc/sysrq-trigger")) {
            command.addAll(List.of("--ro-bind-try", name, name));
        }
        return command;
    }

    private static List<String> words(String line) {
        return List.of(line.split(" "));
    }
}
