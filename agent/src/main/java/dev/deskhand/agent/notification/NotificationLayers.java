package dev.deskhand.agent.notification;

import dev.deskhand.agent.role.Role;
import dev.deskhand.agent.role.RoleSet;
import dev.deskhand.agent.role.TrustRequest;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.config.Config;
import dev.deskhand.core.config.WorkspaceTrust;
import dev.deskhand.core.document.DocumentException;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.document.Documents;
import dev.deskhand.core.document.EnvPlaceholders;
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

/** Gathers the {@code notifications} blocks that apply, weakest first: rolebox's, the user's, the project's, a role's. */
record NotificationLayers(
        Path workspace,
        Environment environment,
        Optional<Source> rolebox,
        DocumentNode user,
        DocumentNode project,
        boolean projectTrusted) {
    private static final String KEY = "notifications";
    private static final String FILE_VARIABLE = "ROLEBOX_NOTIFICATIONS_CONFIG";

    /** A file's last good content, and what is wrong with it now. */
    record Source(DocumentNode content, Optional<DoctorFinding> problem) {
        static Source read(Path file, Optional<Source> earlier) {
            try {
                return new Source(Documents.read(file), Optional.empty());
            } catch (DocumentException broken) {
                return new Source(
                        earlier.filter(_ -> Files.exists(file))
                                .map(Source::content)
                                .orElse(DocumentNode.missing(file)),
                        Optional.of(broken.finding()));
            }
        }
    }

    /** Reads each file once, for every role. One that an edit has broken says what it said {@code earlier}. */
    static NotificationLayers read(Caller caller, Config config, Optional<NotificationLayers> earlier) {
        DocumentNode project = config.project().at(KEY);
        return new NotificationLayers(
                caller.workspace(),
                caller.environment(),
                roleboxFile(caller.workspace(), caller.environment())
                        .map(file -> Source.read(file, earlier.flatMap(NotificationLayers::rolebox))),
                config.lastGoodUser()
                        .orElse(DocumentNode.missing(project.file()))
                        .at(KEY),
                project,
                !config.projectRequests().has(KEY) || config.projectTrusted());
    }

    static Optional<Path> roleboxFile(Path workspace, Environment environment) {
        return environment
                .get(FILE_VARIABLE)
                .map(name -> name.startsWith("~/")
                        ? new UserFolders(environment).user().resolve(name.substring(2))
                        : workspace.resolve(name));
    }

    NotificationSettings settings(RoleSet roles, Optional<Role> role, Consumer<DoctorFinding> report) {
        var layers = new ArrayList<DocumentNode>();
        rolebox.flatMap(Source::problem).ifPresent(report);
        roleboxBlock().ifPresent(block -> layers.add(fromRolebox(block, report)));
        layers.add(filled(user, report));
        layers.add(projectTrusted ? filled(project, report) : narrowing(project));
        String enabled = environment.get("ROLEBOX_NOTIFICATIONS_ENABLED").orElse("");
        if (List.of("false", "0").contains(enabled.strip().toLowerCase(Locale.ROOT))) {
            layers.add(project.holding(Json.object().put("enabled", false)));
        }
        role.ifPresent(acting -> roles.rootOf(acting)
                .tree()
                .filter(one -> (acting.id() + Role.SEPARATOR).startsWith(one.id() + Role.SEPARATOR))
                .forEach(one -> layers.add(one.trusted() ? one.notifications() : narrowing(one.notifications()))));
        return new NotificationSettings(layers, rolebox.isPresent() ? "Rolebox" : "Deskhand", environment, report);
    }

    /** A relative name means another file in each project, so that file needs trust like the rest of the project. */
    Optional<TrustRequest> request() {
        return roleboxBlock().flatMap(this::request);
    }

    private Optional<TrustRequest> request(DocumentNode file) {
        String name = environment.get(FILE_VARIABLE).orElseThrow();
        return name.startsWith("~/") || Path.of(name).isAbsolute()
                ? Optional.empty()
                : Optional.of(TrustRequest.of(
                        workspace, file.file(), file.json(), new WorkspaceTrust(new UserFolders(environment))));
    }

    private DocumentNode fromRolebox(DocumentNode file, Consumer<DoctorFinding> report) {
        DocumentNode block = file.at(KEY).absent() ? file : file.at(KEY);
        if (request(file).filter(request -> !request.granted()).isPresent()) {
            report.accept(file.limited("it is a project's file that is not trusted", "run `deskhand trust`"));
            return narrowing(block);
        }
        return filled(block, report);
    }

    private DocumentNode filled(DocumentNode block, Consumer<DoctorFinding> report) {
        return EnvPlaceholders.fill(block, environment, report);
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

    private Optional<DocumentNode> roleboxBlock() {
        return rolebox.map(Source::content).filter(block -> !block.absent());
    }
}
