package dev.deskhand.agent.notification;

import dev.deskhand.agent.role.Role;
import dev.deskhand.agent.role.RoleRegistry;
import dev.deskhand.agent.role.RoleSet;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.collection.BoundedMap;
import dev.deskhand.core.config.Config;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.document.Reloader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.slf4j.LoggerFactory;

/** Keeps each workspace's settings until one of their files changes, since every tool call asks for them. */
final class LiveNotificationSettings {
    private static final int MAX_KEPT = 256;

    private record Key(Path workspace, Environment environment) {}

    /** The settings of each role are made at their first use; those of no role are under the empty id. */
    private record Loaded(NotificationLayers layers, RoleSet roles, Map<String, NotificationSettings> byRole) {}

    private final RoleRegistry roles;
    private final BoundedMap<Key, Reloader<Loaded>> kept = BoundedMap.lastUsed(MAX_KEPT);

    LiveNotificationSettings(RoleRegistry roles) {
        this.roles = roles;
    }

    synchronized NotificationSettings of(Caller caller, Optional<String> role) {
        // The configuration and the roles already lag behind their files, and two lags would add up.
        Loaded loaded = kept.computeIfAbsent(new Key(caller.workspace(), caller.environment()), _ -> follow(caller))
                .fresh();
        Optional<Role> acting = role.flatMap(loaded.roles()::find);
        Function<String, NotificationSettings> make =
                _ -> loaded.layers().settings(loaded.roles(), acting, finding -> warn(finding.sentence()));
        return loaded.byRole().computeIfAbsent(acting.map(Role::id).orElse(""), make);
    }

    private Reloader<Loaded> follow(Caller caller) {
        var live = new LiveConfig(caller.workspace(), caller.folders());
        return new Reloader<>((files, previous) -> {
            Config config = files.follow(live::current);
            config.problems().forEach(LiveNotificationSettings::warn);
            var layers = NotificationLayers.read(caller, config, files, previous.map(Loaded::layers));
            return new Loaded(layers, files.follow(() -> roles.of(caller)), new HashMap<>());
        });
    }

    private static void warn(String problem) {
        LoggerFactory.getLogger(Notifier.class).warn("{}", problem);
    }
}
