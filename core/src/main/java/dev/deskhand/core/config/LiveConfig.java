package dev.deskhand.core.config;

import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.document.Reloader;
import dev.deskhand.core.document.WatchedFiles;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.storage.StateDatabase;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import tools.jackson.databind.node.ObjectNode;

/** One workspace's configuration, following its files. An edit that breaks a section leaves that section as it was. */
public final class LiveConfig {
    private final Path workspace;
    private final UserFolders homes;
    private final Reloader<Config> reloader = new Reloader<>(this::load);
    private final Map<String, Record> lastGood = new ConcurrentHashMap<>();
    private volatile Map<String, UnaryOperator<ObjectNode>> adjustments = Map.of();

    public LiveConfig(Path workspace, UserFolders homes) {
        this.workspace = workspace;
        this.homes = homes;
    }

    /** The same object until a file, or the user's trust, changes. It is up to a quarter of a second behind. */
    public Config current() {
        return reloader.current();
    }

    /** Looks at the files now. */
    public Config fresh() {
        return reloader.fresh();
    }

    /** Has the user's block of one section pass through an edit from now on. Throws, changing nothing, if it is then wrong. */
    public synchronized void adjust(ConfigSection<?> section, UnaryOperator<ObjectNode> edit) {
        var edits = Map.of(section.key(), edit);
        lastGood.put(section.key(), new Config(workspace, homes, edits, Optional.empty()).section(section));
        adjustments = edits;
        var _ = reloader.reload();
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

    private Config load(WatchedFiles files, Optional<Config> previous) {
        Config.filesOf(workspace, homes).forEach(files::watch);
        files.watch(new StateDatabase(homes).file());
        return new Config(workspace, homes, adjustments, previous);
    }
}
