package dev.deskhand.agent.role;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Where roles, and what they share, are kept. Each list starts with the folder that wins. */
record RoleFolders(Path workspace, Environment environment) {
    UserFolders homes() {
        return new UserFolders(environment);
    }

    /** The folders that may hold {@code functions}, {@code skills} and {@code role_config.yaml}. */
    List<Path> shared() {
        return Stream.concat(Stream.of(homes().config()), hostHomes().stream()).toList();
    }

    static String nameOf(Path path) {
        return String.valueOf(path.getFileName());
    }

    /** An MCP client does not say which host it is, so all are read; {@code DESKHAND_HOST} puts one first. */
    List<Path> hostHomes() {
        UserFolders own = homes();
        Path user = own.user();
        var homes = new ArrayList<>(List.of(
                own.folder("CODEX_HOME").orElse(user.resolve(".codex")),
                own.folder("XDG_CONFIG_HOME").orElse(user.resolve(".config")).resolve("opencode"),
                own.folder("PI_CODING_AGENT_DIR").orElse(user.resolve(".pi/agent")),
                own.folder("DSH_HOME").orElse(user.resolve(".dsh"))));
        int first = List.of("codex", "opencode", "pi", "dsh")
                .indexOf(environment.get("DESKHAND_HOST").orElse(""));
        homes.addFirst(homes.remove(Math.max(0, first)));
        return homes;
    }
}
