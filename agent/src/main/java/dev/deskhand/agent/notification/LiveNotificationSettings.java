package dev.deskhand.agent.notification;

import dev.deskhand.agent.role.Role;
import dev.deskhand.agent.role.RoleSet;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.config.Config;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.failure.DoctorFinding;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Keeps each workspace's settings until one of their files changes, since every tool call asks for them. */
final class LiveNotificationSettings {
    private static final int MAX_KEPT = 256;

    private record Key(Path workspace, Environment environment) {}

    private static final class Kept {
        private final LiveConfig config;
        private final Map<String, NotificationSettings> byRole = new HashMap<>();
        private List<Object> version = List.of();
        private @Nullable NotificationLayers layers;

        Kept(Key key) {
            config = new LiveConfig(key.workspace(), new UserFolders(key.environment()));
        }
    }

    private final LinkedHashMap<Key, Kept> kept = new LinkedHashMap<>(16, 0.75f, true);

    synchronized NotificationSettings of(Caller caller, RoleSet roles, Optional<Role> role) {
        Kept entry = kept.computeIfAbsent(new Key(caller.workspace(), caller.environment()), Kept::new);
        if (kept.size() > MAX_KEPT) {
            kept.pollFirstEntry();
        }
        Config config = entry.config.current();
        var stamp = NotificationLayers.roleboxFile(caller.workspace(), caller.environment())
                .map(Path::toFile)
                .map(file -> List.of(file.lastModified(), file.length()));
        List<Object> version = List.of(config, roles, stamp);
        NotificationLayers layers = entry.layers;
        if (layers == null || !version.equals(entry.version)) {
            layers = NotificationLayers.read(caller, config, Optional.ofNullable(layers));
            if (Files.exists(layers.user().content().file())) {
                layers.user().problem().ifPresent(LiveNotificationSettings::warn);
            }
            entry.layers = layers;
            entry.version = version;
            entry.byRole.clear();
        }
        NotificationLayers current = layers;
        return entry.byRole.computeIfAbsent(
                role.map(Role::id).orElse(""), _ -> current.settings(roles, role, LiveNotificationSettings::warn));
    }

    private static void warn(DoctorFinding finding) {
        LoggerFactory.getLogger(Notifier.class).warn("{}: {}; {}", finding.subject(), finding.detail(), finding.cure());
    }
}
