package dev.deskhand.agent.notification;

import dev.deskhand.agent.role.Role;
import dev.deskhand.agent.role.RoleSet;
import dev.deskhand.agent.role.TrustRequest;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.config.Config;
import dev.deskhand.core.document.DocumentException;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.document.EnvPlaceholders;
import dev.deskhand.core.document.WatchedFiles;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import tools.jackson.databind.node.ObjectNode;

/**
 * Gathers the {@code notifications} blocks that apply, weakest first: rolebox's, the user's, the project's, a role's.
 *
 * @param rolebox the last good content of the file that a variable names
 * @param problem what is wrong with that file now
 */
record NotificationLayers(
        Caller caller, Config config, Optional<DocumentNode> rolebox, Optional<DoctorFinding> problem) {
    private static final String KEY = "notifications";
    private static final String FILE_VARIABLE = "ROLEBOX_NOTIFICATIONS_CONFIG";

    /** Reads once, for every role. A file that an edit has broken says what it said {@code earlier}. */
    static NotificationLayers read(
            Caller caller, Config config, WatchedFiles files, Optional<NotificationLayers> earlier) {
        Path file = caller.environment()
                .get(FILE_VARIABLE)
                .map(name -> caller.folders().resolve(caller.workspace(), name))
                .orElse(null);
        try {
            return new NotificationLayers(
                    caller, config, file == null ? Optional.empty() : Optional.of(files.yaml(file)), Optional.empty());
        } catch (DocumentException broken) {
            Optional<DocumentNode> lastGood =
                    earlier.flatMap(NotificationLayers::rolebox).filter(old -> Files.exists(old.file()));
            return new NotificationLayers(caller, config, lastGood, Optional.of(broken.finding()));
        }
    }

    NotificationSettings settings(RoleSet roles, Optional<Role> role, Consumer<DoctorFinding> report) {
        Environment environment = caller.environment();
        var layers = new ArrayList<DocumentNode>();
        problem.ifPresent(report);
        rolebox.ifPresent(file -> layers.add(fromRolebox(file, report)));
        config.lastGoodUser().ifPresent(user -> layers.add(EnvPlaceholders.fill(user.at(KEY), environment, report)));
        DocumentNode project = config.project().at(KEY);
        if (!project.absent()) {
            layers.add(
                    config.projectTrusted() ? EnvPlaceholders.fill(project, environment, report) : narrowing(project));
        }
        String enabled = environment.get("ROLEBOX_NOTIFICATIONS_ENABLED").orElse("");
        if (List.of("false", "0").contains(enabled.strip().toLowerCase(Locale.ROOT))) {
            layers.add(project.holding(Json.object().put("enabled", false)));
        }
        role.ifPresent(acting -> roles.lineage(acting)
                .forEach(one -> layers.add(one.trusted() ? one.notifications() : narrowing(one.notifications()))));
        return new NotificationSettings(
                layers, environment.get(FILE_VARIABLE).isPresent() ? "Rolebox" : "Deskhand", environment, report);
    }

    /** A relative name means another file in each project, so that file needs trust like the rest of the project. */
    Optional<TrustRequest> request() {
        String name = caller.environment().get(FILE_VARIABLE).orElse("");
        return rolebox.filter(_ -> !name.startsWith("~/") && !Path.of(name).isAbsolute())
                .map(file -> TrustRequest.of(caller.workspace(), file.file(), file.json(), caller.folders()));
    }

    private DocumentNode fromRolebox(DocumentNode file, Consumer<DoctorFinding> report) {
        DocumentNode block = file.at(KEY).absent() ? file : file.at(KEY);
        if (request().filter(request -> !request.granted()).isPresent()) {
            report.accept(file.limited("it is a project's file that is not trusted", "run `deskhand trust`"));
            return narrowing(block);
        }
        return EnvPlaceholders.fill(block, caller.environment(), report);
    }

    /** What is not trusted can only switch things off. */
    private static DocumentNode narrowing(DocumentNode block) {
        ObjectNode off = Json.object();
        if (!block.at("enabled").flag(true, _ -> {})) {
            off.put("enabled", false);
        }
        block.at("events").entries().forEach((event, entry) -> {
            if (!(entry.json().isBoolean() ? entry : entry.at("enabled")).flag(true, _ -> {})) {
                off.withObjectProperty("events").put(event, false);
            }
        });
        return block.holding(off);
    }
}
