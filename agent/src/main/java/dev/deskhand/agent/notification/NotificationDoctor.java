package dev.deskhand.agent.notification;

import dev.deskhand.agent.channel.BuiltInChannels;
import dev.deskhand.agent.notification.NotificationSettings.Target;
import dev.deskhand.agent.role.Role;
import dev.deskhand.agent.role.RoleSet;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.text.Spelling;
import dev.deskhand.core.text.Texts;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** What {@code deskhand doctor} says about notifications. */
record NotificationDoctor(NotificationLayers layers, NotificationSender sender, RoleSet roles) {
    List<DoctorFinding> findings() {
        var findings = new LinkedHashSet<DoctorFinding>();
        NotificationSettings global = layers.settings(roles, Optional.empty(), findings::add);
        check(global, Optional.empty(), findings::add);
        for (Role role : roles.all()) {
            if (!role.notifications().absent()) {
                var own = new NotificationSettings(
                        List.of(role.notifications()), "", layers.caller().environment(), findings::add);
                check(own, Optional.of(role), findings::add);
            }
        }
        var all = new ArrayList<>(findings);
        all.addFirst(DoctorFinding.ok("Notifications", summary(global)));
        return all;
    }

    private static String summary(NotificationSettings settings) {
        if (!settings.enabled) {
            return "switched off";
        }
        List<String> kinds =
                settings.allTargets.stream().map(Target::kind).distinct().toList();
        return kinds.isEmpty()
                ? "no channel is set up outside roles"
                : String.join(", ", kinds) + "; `deskhand notify` tries them";
    }

    private void check(NotificationSettings settings, Optional<Role> role, Consumer<DoctorFinding> report) {
        for (Target target : settings.allTargets) {
            String kind = target.kind();
            if (BuiltInChannels.has(kind)) {
                sender.builtIn.get().check(kind, target.entry(), layers.caller(), report);
            } else if (!isDeclared(kind)
                    && sender.added(kind, layers.caller(), role).isEmpty()) {
                String cure = Spelling.advice(
                        kind, BuiltInChannels.kinds(), "write ", "declare it under extensions.notification_channels");
                report.accept(target.entry().at("kind").broken("no channel is of the kind " + Texts.quote(kind), cure));
            }
        }
    }

    private boolean isDeclared(String kind) {
        return roles.all().stream()
                .flatMap(role -> role.extensions().at("notification_channels").items().stream())
                .anyMatch(entry -> entry.at("kind").text().equals(Optional.of(kind)));
    }
}
