package dev.deskhand.app.runtime;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.server.relay.BuildVersion;
import dev.deskhand.server.relay.RuntimeConnector;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** This copy of Deskhand: which build it is, and how another process of it is started. */
public final class Installation {
    private Installation() {}

    public static String version() {
        return Objects.requireNonNullElse(Installation.class.getPackage().getImplementationVersion(), "unpackaged");
    }

    public static BuildVersion build() {
        return new BuildVersion(version(), new File(classPath()).lastModified());
    }

    /** The words that run {@code deskhand} from any folder. */
    public static List<String> command(String... arguments) {
        String launcher = System.getProperty("deskhand.launcher");
        var words = new ArrayList<String>();
        if (launcher != null) {
            words.add(launcher.replace("/./", "/"));
        } else {
            String java =
                    Path.of(System.getProperty("java.home"), "bin", "java").toString();
            words.addAll(
                    List.of(java, "-jar", Path.of(classPath()).toAbsolutePath().toString()));
        }
        words.addAll(List.of(arguments));
        return words;
    }

    public static RuntimeConnector connector(Environment environment) {
        return new RuntimeConnector(environment, build(), command("serve", "--on-demand"), "");
    }

    private static String classPath() {
        return System.getProperty("java.class.path");
    }
}
