import java.io.File;
import java.util.Arrays;
import java.util.Set;

/** Starts Deskhand on Windows unless the sources are newer, which cmd cannot tell. Arguments: the repository, then Deskhand's. */
public final class FreshStart {
    private static final int STALE = 86;

    public static void main(String[] arguments) throws ReflectiveOperationException {
        if (isStale(new File(arguments[0]))) {
            System.exit(STALE);
        }
        Class.forName("dev.deskhand.app.Main").getMethod("main", String[].class).invoke(null, (Object)
                Arrays.copyOfRange(arguments, 1, arguments.length));
    }

    /** Its time is when the build began. */
    static File stamp(File root) {
        return new File(root, "target/windows/built");
    }

    static boolean isStale(File root) {
        long built = stamp(root).lastModified();
        return hasNewerModule(root, built)
                || hasNewerModule(new File(root, "drivers"), built)
                || isNewer(new File(root, "pom.xml"), built);
    }

    private static boolean hasNewerModule(File folder, long built) {
        File[] modules = folder.listFiles();
        for (File module : modules == null ? new File[0] : modules) {
            if (!Set.of("acceptance", "bench", "testkit").contains(module.getName())
                    && (isNewer(new File(module, "pom.xml"), built) || isNewer(new File(module, "src/main"), built))) {
                return true;
            }
        }
        return false;
    }

    /** A folder's own time tells of a file that was removed. */
    private static boolean isNewer(File file, long built) {
        File[] inside = file.getName().endsWith(".java") ? null : file.listFiles();
        for (int at = 0; inside != null && at < inside.length; at++) {
            if (isNewer(inside[at], built)) {
                return true;
            }
        }
        return file.lastModified() > built;
    }
}
