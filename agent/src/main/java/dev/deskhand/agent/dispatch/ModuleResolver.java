package dev.deskhand.agent.dispatch;

import dev.deskhand.agent.script.NodeProcessPool;
import dev.deskhand.agent.script.UserModule;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The modules that one profile names, each read once, so that what was checked for trust is what runs. */
final class ModuleResolver {
    private final NodeProcessPool node;
    private final Map<Path, UserModule> read = new ConcurrentHashMap<>();
    private final Set<Path> missing = ConcurrentHashMap.newKeySet();

    ModuleResolver(NodeProcessPool node) {
        this.node = node;
    }

    /** Gives the module at a path that is absolute or starts in this folder, or throws {@code file_not_found}. */
    Function<String, UserModule> in(Path folder) {
        return written -> {
            try {
                Path file = folder.resolve(written).toAbsolutePath().normalize();
                if (Files.isRegularFile(file)) {
                    return read.computeIfAbsent(file, node::module);
                }
                missing.add(file);
            } catch (InvalidPathException _) {
                // No such file can exist.
            }
            throw new Failure(
                    Code.FILE_NOT_FOUND,
                    "there is no module " + Texts.quote(written),
                    "give a path that is absolute or starts in " + folder);
        };
    }

    boolean outdated() {
        return !(read.isEmpty() && missing.isEmpty())
                && (read.values().stream().anyMatch(UserModule::outdated)
                        || missing.stream().anyMatch(Files::isRegularFile));
    }
}
