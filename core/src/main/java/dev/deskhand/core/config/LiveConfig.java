package dev.deskhand.core.config;

import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.storage.StateDatabase;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** One workspace's configuration, following its files. An edit that breaks a section leaves that section as it was. */
public final class LiveConfig {
    private static final long RECHECK_NANOS = Duration.ofMillis(250).toNanos();

    private final Path workspace;
    private final UserFolders homes;
    private final Map<String, Record> lastGood = new ConcurrentHashMap<>();
    private Map<String, UnaryOperator<ObjectNode>> adjustments = Map.of();
    private String stamp;
    private Config current;
    private long checkedNanos = System.nanoTime();

    public LiveConfig(Path workspace, UserFolders homes) {
        this.workspace = workspace;
        this.homes = homes;
        stamp = stampOf(workspace, homes);
        current = new Config(workspace, homes);
    }

    public synchronized Config current() {
        if (System.nanoTime() - checkedNanos > RECHECK_NANOS) {
            checkedNanos = System.nanoTime();
            String now = stampOf(workspace, homes);
            if (!now.equals(stamp)) {
                stamp = now;
                current = new Config(workspace, homes, adjustments);
            }
        }
        return current;
    }

    /** Has the user's block of one section pass through an edit from now on. Throws, changing nothing, if it is then wrong. */
    public synchronized void adjust(ConfigSection<?> section, UnaryOperator<ObjectNode> edit) {
        var edited = new Config(workspace, homes, Map.of(section.key(), edit));
        lastGood.put(section.key(), edited.section(section));
        adjustments = Map.of(section.key(), edit);
        current = edited;
    }

    public <S extends Record> S section(ConfigSection<S> section) {
        try {
            S settings = current().section(section);
            lastGood.put(section.key(), settings);
            return settings;
        } catch (Failure broken) {
            Record earlier = lastGood.get(section.key());
            if (earlier == null) {
                throw broken;
            }
            return section.type().cast(earlier);
        }
    }

    /** Changes when a file does, the database of trusted workspaces included. */
    private static String stampOf(Path workspace, UserFolders homes) {
        return Stream.concat(Config.filesOf(workspace, homes).stream(), Stream.of(StateDatabase.fileIn(homes)))
                .map(Path::toFile)
                .map(file -> file.lastModified() + ":" + file.length())
                .collect(Collectors.joining(" "));
    }
}
